"""usage: run_lives.py COUNT [FIRST]

Takes generated lives through an install, an upgrade that fails, its retry and a deletion. By
default no step may go worse than under Argo CD alone, and the tasks must be those that Helm runs.
With the operation any, a step may go worse if a warning says so.
"""

import re
import sys
from collections import Counter

import yaml

from lives import Life
from play import Play
from run_scenarios import cluster_and_pool
from scenario import Scenario, Way
from support import dump


def scenario_of(seed, args):
    life = Life(seed)
    failing = [name for name, events, *_ in life.tasks if "upgrade" in events][:1]
    steps = [
        {"sync": "v1"},
        # Its later runs have a suffix, and so has its gate, which is not to fail.
        {"sync": "v2", "fails": [name + end for name in failing for end in ("", "-[^g]*")]},
        {"sync": "v2"},
        {"delete": None},
    ]
    files = {f"v{number + 1}": dump(version) for number, version in enumerate(life.versions)}
    return Scenario(
        f"life {seed}", {**files, "scenario.yaml": yaml.dump({"steps": steps, "args": args})}
    )


def tasks(outcome):
    return re.findall(r"(?:run|fail) task\d", outcome)


def ends(outcome):
    phase = outcome.split(", ")[-1].split()[0]
    return "Succeeded" if phase == "Deleted" else phase


def tasks_before_each_delete(outcome):
    return {
        match[0]: Counter(tasks(outcome[: match.start()]))
        for match in re.finditer(r"delete \S+[^, ]", outcome)
    }


def worse_than(reference, ours):
    """Only the steps that the reference gets through can be compared."""
    for theirs, outcome in zip(reference, ours, strict=True):
        if ends(theirs) == "Hangs":
            return
        if ends(outcome) not in (ends(theirs), "Succeeded"):
            yield f"{outcome} against {theirs}"
        early = tasks_before_each_delete(outcome)
        for deletion, ran in tasks_before_each_delete(theirs).items():
            if deletion in early and (ran & Counter(tasks(outcome))) - early[deletion]:
                yield f"{outcome} against {theirs}"
        if "delete Secret/key" in outcome:
            yield outcome


def unlike_helm(helm, ours, shares_waves):
    arrange = sorted if shares_waves else list
    for theirs, outcome in zip(helm, ours, strict=True):
        if ends(theirs) == "Hangs":
            return
        # Delete hooks have no order, and a task beside a failing one runs all the same.
        is_comparable = ends(theirs) == "Succeeded" or not shares_waves
        order = sorted if outcome is ours[-1] else arrange
        if ends(theirs) != ends(outcome) or (
            is_comparable and order(tasks(theirs)) != order(tasks(outcome))
        ):
            yield f"{outcome} against Helm's {theirs}"


def judge(plays):
    def has(play, wanted):
        return any(wanted(f) for f in play.findings)

    plain, auto = plays["any"], plays["auto"]
    faults = [f"auto: {f}" for f in worse_than(plays["alone"].outcomes, auto.outcomes)]
    shares_waves = has(auto, lambda f: f["id"] == "same-weight-tasks" and not f["corrected"])
    faults += [
        f"auto: {f}" for f in unlike_helm(plays["helm"].outcomes, auto.outcomes, shares_waves)
    ]
    worse = list(worse_than(plays["alone"].outcomes, plain.outcomes))
    if worse and has(plain, lambda f: f["severity"] != "note"):
        return faults, "worse, with a warning"
    return faults + worse, "no worse"


def main(count, first="0"):
    routes = {
        "helm": ("helm", []),
        "alone": ("alone", []),
        "any": ("folder", ["--operation", "any"]),
        "auto": ("folder", []),
    }
    verdicts = Counter()
    with cluster_and_pool() as (cluster, pool):
        seeds = range(int(first), int(first) + int(count))
        started = [
            {
                name: pool.submit(Play(scenario_of(seed, args), Way(route), cluster).run)
                for name, (route, args) in routes.items()
            }
            for seed in seeds
        ]
        for seed, futures in zip(seeds, started, strict=True):
            faults, verdict = judge({name: future.result() for name, future in futures.items()})
            verdicts.update([verdict, "failed" if faults else "passed"])
            print(
                f"{'failed' if faults else verdict}: life {seed}", *faults, sep="\n    ", flush=True
            )
    print(
        f"{verdicts['worse, with a warning']} went worse than under Argo CD alone, with a warning"
    )
    print(f"{verdicts['passed']} passed, {verdicts['failed']} failed")
    return 1 if verdicts["failed"] else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
