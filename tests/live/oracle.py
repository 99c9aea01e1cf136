"""Puts the same Applications and sets to hook2wave's code and to Argo CD's, and compares."""

import collections
import itertools
import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from support import AUTHOR, HELM, PROGRAM, TOOLS, Test

SKIPPED = 3
FREE_FORM = ("valuesObject", "labels", "annotations", "commonLabels", "commonAnnotations")


@dataclass
class Question:
    resource: dict
    settings: dict = field(default_factory=dict)
    clusters: list = field(default_factory=list)
    kubeVersion: str = "1.34.0"
    apiVersions: list = field(default_factory=list)


def without_zeros(value):
    """As Go writes a struct, whose empty fields it may leave out."""
    if isinstance(value, list):
        return [without_zeros(item) for item in value]
    if not isinstance(value, dict):
        return value
    kept = {key: item if key in FREE_FORM else without_zeros(item) for key, item in value.items()}
    return {key: item for key, item in kept.items() if item}


def essence_of_app(app):
    """Finalizers are left out, since no verdict rests on them."""
    keys = ("name", "namespace", "labels", "annotations")
    return without_zeros({key: app["metadata"].get(key) for key in keys} | {"spec": app["spec"]})


def in_order(resources):
    return sorted(resources, key=lambda resource: json.dumps(resource, sort_keys=True))


def is_refused_later(apps):
    """By the controller, or by the API server."""
    names = [app["metadata"].get("name", "") for app in apps]
    allowed = set("abcdefghijklmnopqrstuvwxyz0123456789-.")
    return len(set(names)) < len(names) or not all(
        set(name) <= allowed and name[:1].isalnum() and name[-1].isalnum() for name in names
    )


class OracleTest(Test):
    random_fields = ()  # keys of data that differ on each render

    def setUp(self):
        super().setUp()
        self.env["PATH"] += f":{HELM[4].parent}:{TOOLS / 'live'}"
        self.repo = self.folder / "repo"
        self.url = f"file://{self.repo}"

    def commit(self):
        for command in (["init", "-q"], ["add", "-Af"], [*AUTHOR, "commit", "-qm", "Add all"]):
            self.call("git", *command, cwd=self.repo)

    def ask_argo(self, questions):
        lines = "".join(json.dumps(vars(question)) + "\n" for question in questions)
        done = subprocess.run(
            [TOOLS / "live/oracle"], input=lines, env=self.env, text=True, capture_output=True
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def ask_ours(self, index, question):
        settings = {"kind": "ConfigMap", "metadata": {"name": "argocd-cm"}}
        inputs = [question.resource, settings | {"data": question.settings}, *question.clusters]
        path = self.write(f"{index}.json", "".join(f"---\n{json.dumps(r)}\n" for r in inputs))
        cluster = {
            "KUBE_VERSION": question.kubeVersion,
            "KUBE_API_VERSIONS": ",".join(question.apiVersions),
        }
        return self.call(PROGRAM.parent / "print_fleet", self.repo, path, status=None, env=cluster)

    def outcome(self, question, theirs, ours):
        if ours.returncode == SKIPPED:
            return "skipped, and refused by Argo CD" if "error" in theirs else "skipped"
        self.assertIn(ours.returncode, (0, 2), ours.stderr)
        expected = theirs["resources"] or []
        found = [json.loads(line) for line in ours.stdout.split("\n") if line.startswith("{")]
        for resource, key in itertools.product([*expected, *found], self.random_fields):
            (resource.get("data") or {}).pop(key, None)
        if question.resource["kind"] == "ApplicationSet":
            if is_refused_later(expected):
                theirs.setdefault("error", "a name is invalid, or is there twice")
            expected, found = map(essence_of_app, expected), map(essence_of_app, found)
        self.assertEqual(
            "error" in theirs, bool(ours.returncode), (theirs.get("error"), ours.stderr)
        )
        if ours.returncode:
            return "refused by both"
        self.assertEqual(in_order(expected), in_order(found))
        return "the same"

    def compare(self, what, questions):
        """Fails on any difference, and gives the count of each outcome."""
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            theirs = pool.submit(self.ask_argo, questions)
            ours = list(pool.map(self.ask_ours, range(len(questions)), questions))
        counts = collections.Counter()
        for question, *answers in zip(questions, theirs.result(), ours, strict=True):
            with self.subTest(json.dumps([question.resource["spec"], question.settings])):
                counts[self.outcome(question, *answers)] += 1
        self.assertEqual(
            self.call("git", "status", "--porcelain", "--ignored", cwd=self.repo).stdout, ""
        )
        print(
            f"\n{len(questions)} {what}:",
            ", ".join(f"{n} {how}" for how, n in counts.most_common()),
        )
        return counts
