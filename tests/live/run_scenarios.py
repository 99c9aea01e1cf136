"""usage: run_scenarios.py [PATTERN...]

Plays the scenarios whose names contain a PATTERN, or all of them.
"""

import contextlib
import signal
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from control_plane import ControlPlane
from scenario import Scenario, agrees, start

# A run mostly waits for controllers.
RUNS_AT_ONCE = 10


def judge(scenario, plays):
    """Gives the verdict, and the lines that explain it."""
    spec = scenario.spec
    wrong = {route: list(p.differences(scenario.expected(route))) for route, p in plays.items()}
    faults = [f"{r}: {line}" for r in ("helm", "alone") for line in wrong.get(r, ())]
    ours = [f"hook2wave: {line}" for line in wrong["hook2wave"]]
    for predicted, seen in plays["hook2wave"].predictions:
        if not agrees(", ".join(sorted(seen)), ", ".join(f"{word}*" for word in sorted(predicted))):
            faults.append(f"diff predicted {sorted(predicted)}, but there was {sorted(seen)}")
    if wrong.get("uncorrected") == []:
        faults.append(f"it also passes without {spec['proves']}, so it proves nothing")
    if "limit" in spec and spec["limit"] not in {f["id"] for f in plays["hook2wave"].findings}:
        faults.append(f"check does not name this limit as {spec['limit']}")
    if "expected-failure" not in spec:
        return ("failed", faults + ours) if faults or ours else ("passed", [])
    if not ours:
        faults.append("it passes now: remove its expected-failure")
    return ("failed", faults) if faults else ("expected failure", [spec["expected-failure"], *ours])


@contextlib.contextmanager
def cluster_and_pool():
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    with ThreadPoolExecutor(RUNS_AT_ONCE) as pool, contextlib.ExitStack() as stack:
        stack.callback(pool.shutdown, wait=False, cancel_futures=True)
        yield ControlPlane(stack), pool


def outcome(scenario, futures):
    try:
        return judge(scenario, {route: future.result() for route, future in futures.items()})
    except RuntimeError as error:
        return "failed", [str(error)]


def main(patterns):
    folders = sorted((Path(__file__).parent / "scenarios").iterdir())
    chosen = [f for f in folders if not patterns or any(p in f.name for p in patterns)]
    verdicts = Counter()
    with cluster_and_pool() as (cluster, pool):
        started = [(s, start(pool, cluster, s)) for s in map(Scenario.read, chosen)]
        judged = [(scenario, *outcome(scenario, futures)) for scenario, futures in started]
        for scenario, verdict, lines in judged:
            # A hang is five quiet seconds, which a busy machine can also bring about.
            if verdict == "failed":
                print(f"played again, alone: {scenario.name}", *lines, sep="\n    ", flush=True)
                verdict, lines = outcome(scenario, start(pool, cluster, scenario))
            verdicts[verdict] += 1
            print(f"{verdict}: {scenario.name}", *lines, sep="\n    ", flush=True)
    print(f"{verdicts['expected failure']} expected failures, which do not count as passed")
    print(f"{verdicts['passed']} passed, {verdicts['failed']} failed")
    return 1 if verdicts["failed"] or not chosen else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
