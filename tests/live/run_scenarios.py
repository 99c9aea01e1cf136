"""usage: run_scenarios.py [PATTERN...]

Plays the scenarios whose names contain a PATTERN, or all of them. Each is played through hook2wave
in its first mode, and a fixed sample in the others too. Argo CD alone and Helm run none of our
code, so without a PATTERN they too play only a sample. MATRIX=all plays it all.
"""

import contextlib
import os
import signal
import subprocess
import sys
import zlib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from argocd import ArgoCD
from play import Play
from scenario import REFERENCES, Scenario, agrees

# A play mostly waits for controllers.
PLAYS_AT_ONCE = 20
SAMPLE = 16
PLAYS_ALL = os.environ.get("MATRIX") == "all"
PATTERNS = sys.argv[1:]


def faults_of(scenario, play, known):
    """Adds to `known` what an expected failure explains."""
    spec, way = scenario.spec, play.way
    wrong = list(play.differences(scenario.expected(way)))
    if way.route in REFERENCES:
        return wrong
    if not way.is_corrected:
        return [] if wrong else [f"it also passes without {spec['proves']}, so it proves nothing"]
    if scenario.expected(way, "instead") == scenario.expected(way):
        return wrong + list(false_statements(spec, play))
    if not wrong:
        return [f"{way}: it passes now, so remove its expected-failure and instead"]
    known += wrong
    return [*play.differences(scenario.expected(way, "instead")), *false_statements(spec, play)]


def judge(scenario, runs):
    """Gives the verdict on one mode, and the lines that explain it. Each run gives a play."""
    faults, time_outs, known = [], [], []
    for run in runs:
        try:
            play = run()
        except (TimeoutError, subprocess.TimeoutExpired) as error:
            time_outs.append(repr(error))
        except (RuntimeError, OSError) as error:
            faults.append(str(error))
        else:
            key = None if play.way.route in REFERENCES else "instead"
            is_slow = play.first_goes_wrong_by_time_out(scenario.expected(play.way, key))
            (time_outs if is_slow else faults).extend(faults_of(scenario, play, known))
    if faults or time_outs:
        return "failed" if faults else "timed out", faults + time_outs
    if known:
        return "expected failure", [scenario.spec["expected-failure"], *known]
    return "passed", []


def false_statements(spec, play):
    """Where `diff` or `check` does not tell what happened."""
    for predicted, seen in play.predictions:
        if not agrees(", ".join(sorted(seen)), ", ".join(f"{word}*" for word in sorted(predicted))):
            yield f"{play.way}: diff predicted {sorted(predicted)}, but there was {sorted(seen)}"
    if "limit" in spec and spec["limit"] not in {f["id"] for f in play.findings}:
        yield f"check does not name this limit as {spec['limit']}"


@contextlib.contextmanager
def cluster_and_pool(tracking="annotation", scenarios=()):
    kinds = sorted({kind for scenario in scenarios for kind in scenario.spec.get("kinds", ())})
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    with ThreadPoolExecutor(PLAYS_AT_ONCE) as pool, contextlib.ExitStack() as stack:
        stack.callback(pool.shutdown, wait=False, cancel_futures=True)
        yield ArgoCD(stack, tracking, kinds), pool


def is_sampled(*words):
    return zlib.crc32(" ".join(words).encode()) % SAMPLE == 0


def plays_references(scenario, mode):
    return PLAYS_ALL or (mode == scenario.modes[0] and (PATTERNS or is_sampled(scenario.name)))


def start(pool, cluster, scenario, mode):
    """Gives the plays under way, and a function for the verdict. Call that once all have ended."""
    ways = scenario.ways(mode, plays_references(scenario, mode))
    plays = [Play(scenario, way, cluster) for way in ways]
    later = [play for play in plays if scenario.needs_repo_server_alone(play.way)]
    futures = [pool.submit(play.run) for play in plays if play not in later]

    runs = [future.result for future in futures] + [play.run for play in later]
    return futures, lambda: judge(scenario, runs)


def is_chosen(scenario, mode):
    """A scenario that names its modes is played in all of them."""
    is_wanted = PLAYS_ALL or "modes" in scenario.spec or is_sampled(scenario.name, mode)
    return mode in scenario.modes and (mode == scenario.modes[0] or is_wanted)


def play_together(tracking, chosen):
    """Gives the verdict and the lines of each pair."""
    with cluster_and_pool(tracking, [scenario for scenario, _ in chosen]) as (cluster, pool):
        longest_first = sorted(chosen, key=lambda pair: -len(pair[0].steps))
        started = {pair: start(pool, cluster, *pair) for pair in longest_first}
        wait([future for futures, _ in started.values() for future in futures])
        return {pair: started[pair][1]() for pair in chosen}


def play_singly(tracking, chosen):
    with cluster_and_pool(tracking, [scenario for scenario, _ in chosen]) as (cluster, pool):
        return {pair: start(pool, cluster, *pair)[1]() for pair in chosen}


def print_verdict(verdict, scenario, mode, lines):
    print(f"{verdict}: {scenario.name}, {mode}", *lines, sep="\n    ", flush=True)


def reason_to_replay(scenario, verdict):
    """A busy machine can be slow, but it makes an outcome wrong only through a known race."""
    if verdict == "failed" and "race" in scenario.spec:
        return f"failed, and has a known race ({scenario.spec['race']})"
    return verdict if verdict == "timed out" else None


def play_all(tracking, chosen):
    """Gives the verdict and the lines of each pair."""
    # Each new CRD stops Argo CD's cache for seconds, which would disturb every other play.
    apart = [pair for pair in chosen if "CustomResourceDefinition" in str(pair[0].files)]
    others = [pair for pair in chosen if pair not in apart]
    results = play_together(tracking, others) if others else {}
    results |= play_singly(tracking, apart) if apart else {}
    again = {pair: reason_to_replay(pair[0], verdict) for pair, (verdict, _) in results.items()}
    again = {pair: reason for pair, reason in again.items() if reason}
    if again and not os.environ.get("ONCE"):
        for pair, reason in again.items():
            print_verdict(f"{reason}, so played again on a new cluster", *pair, results[pair][1])
        results |= play_singly(tracking, list(again))
    return {
        pair: ("failed" if verdict == "timed out" else verdict, lines)
        for pair, (verdict, lines) in results.items()
    }


def main():
    folders = sorted((Path(__file__).parent / "scenarios").iterdir())
    scenarios = [Scenario.read(f) for f in folders if any(p in f.name for p in PATTERNS or [""])]
    matrix = [(scenario, mode) for scenario in scenarios for mode in scenario.modes]
    chosen = [pair for pair in matrix if is_chosen(*pair)]
    results = {}
    for tracking in ("annotation", "label"):
        if pairs := [(s, mode) for s, mode in chosen if (mode == "label") == (tracking == "label")]:
            results |= play_all(tracking, pairs)
    # Failures come last, where the end of a log shows them.
    for pair, (verdict, lines) in sorted(results.items(), key=lambda item: item[1][0] == "failed"):
        print_verdict(verdict, *pair, lines)
    verdicts = Counter(verdict for verdict, _ in results.values())
    print(f"{verdicts['expected failure']} expected failures, which do not count as passed")
    skipped = len(matrix) - len(chosen)
    if skipped:
        print(f"skipped: {skipped} pairs of a scenario and a mode, which MATRIX=all plays")
    if without := sum(not plays_references(*pair) for pair in chosen):
        print(f"skipped: Argo CD alone and Helm in {without} of the pairs played")
    print(f"{verdicts['passed']} passed, {verdicts['failed']} failed, {skipped} skipped")
    return 1 if verdicts["failed"] or not chosen else 0


if __name__ == "__main__":
    sys.exit(main())
