"""Turns the kubelet's record of one step into the words that a scenario expects."""

import itertools
from fnmatch import fnmatchcase


def classify(events):
    """Yields (what, object). What came and went within the step was not deleted, just used."""
    created = {e["uid"] for e in events if e["what"] == "create"}
    deleted = {e["uid"] for e in events if e["what"] == "delete"}
    remade = {e["object"] for e in events if e["what"] == "create" and e["uid"] not in deleted}
    for event in events:
        if event["what"] != "delete":
            yield event["what"], event["object"]
        elif event["uid"] not in created:
            yield "recreate" if event["object"] in remade else "delete", event["object"]


def is_of_interest(what, name):
    """Tasks and the gates' rights come and go, and Helm keeps its history in Secrets."""
    bookkeeping = ("Job/*", "Pod/*", "*-hook2wave-gate*", "Secret/sh.helm.release.*")
    is_bookkeeping = any(fnmatchcase(name, glob) for glob in bookkeeping)
    return what in ("run", "fail") or (what == "delete" and not is_bookkeeping)


def describe(events, watched=(), shows_deletes=True):
    """Such as ["run migrate", "delete Secret/old"]. `watched` are globs of more such phrases."""
    phrases = [
        (what, f"{what} {name}")
        for what, name in classify(events)
        if (is_of_interest(what, name) and (shows_deletes or what != "delete"))
        or any(fnmatchcase(f"{what} {name}", glob) for glob in watched)
    ]
    words = []
    for is_task, group in itertools.groupby(phrases, lambda p: p[0] in ("run", "fail")):
        texts = [text for _, text in group]
        # Between two tasks, things happen at once.
        words += texts if is_task else sorted(set(texts))
    return words
