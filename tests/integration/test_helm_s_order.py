"""Generated releases, by default: an install and an upgrade each keep the order that Helm has."""

import json
from itertools import permutations

from finding_test import ANY
from generated import EVENTS, Generated
from releases import POST, PRE, app, custom, job, mounts, runner, service, thing, variable
from support import Test, by_name, dump, notes

SEEDS = range(250)
WORKLOADS = ("Deployment", "StatefulSet", "Cluster")
PHASES = ["PreSync", "Sync", "PostSync"]


class WithDatabase(Generated):
    """Some of its Jobs call a database of the release, and some cannot be held."""

    def __init__(self, seed):
        super().__init__(seed)
        self.clients, self.is_holdable = [], seed % 3 > 0
        if seed % 2:
            self.resources += [service("db", 5432), runner("StatefulSet", "db")]
            calls = {"container": variable("PGHOST", "db")}
        else:
            self.resources.append(custom("postgresql.cnpg.io/v1", "Cluster", "db"))
            calls = {"pod": mounts("db-app")}
        for name in [f"client{i}" for i in range(self.random.randint(0, 2))]:
            self.clients.append(name)
            self.resources.append(job(name, *self.hook(EVENTS), **calls))
        if not self.is_holdable:
            self.resources.append(job("many", *self.hook(EVENTS), spec={"completions": 2}))
            self.resources.append(thing("Pod", "bare", *self.hook(EVENTS), spec={}))
        self.resources.append(app("worker"))
        self.jobs = {
            r["metadata"]["name"]: (
                notes(r)["helm.sh/hook"],
                int(notes(r).get("helm.sh/hook-weight", 0)),
            )
            for r in self.resources
            if r["kind"] in ("Job", "Pod")
        }

    def hooks_of(self, event):
        return {name: weight for name, (events, weight) in self.jobs.items() if event in events}


def place(row):
    return PHASES.index(row["phase"]), row["wave"]


class HelmsOrder(Test):
    def check(self, release, rows, operation):
        other = "install" if operation == "upgrade" else "upgrade"
        runs = {name: [] for name in release.jobs}
        for row in rows:
            if row["inputName"] in runs and row["heldFor"] != other:
                runs[row["inputName"]].append(place(row))
        workloads = {r["name"]: place(r) for r in rows if r["kind"] in WORKLOADS}
        pre, post = release.hooks_of(f"pre-{operation}"), release.hooks_of(f"post-{operation}")
        if operation == "install":
            database = workloads.pop("db")
            for name in pre.keys() & release.clients if release.is_holdable else ():
                self.assertLessEqual(database, min(runs[name]), name)
        for name in pre:
            self.assertLess(min(runs[name]), min(workloads.values()), name)
        awaited = post.get(release.awaited, float("-inf"))
        for name, weight in post.items():
            if release.is_holdable and (weight > awaited):
                self.assertGreater(max(runs[name]), max(workloads.values()), name)
        if release.awaited in post and release.awaited not in pre:
            self.assertLessEqual(max(runs[release.awaited]), workloads["app"])
        if operation == "upgrade" or release.is_holdable:
            for first, second in permutations(pre, 2):
                if pre[first] < pre[second]:
                    self.assertLess(min(runs[first]), min(runs[second]), (first, second))
        for name in runs.keys() - {"many", "bare"}:
            self.assertEqual(len(runs[name]), (name in pre) + (name in post), name)

    def test_generated_releases(self):
        for seed in SEEDS:
            with self.subTest(seed=seed):
                release = WithDatabase(seed)
                text = release.shuffled()
                report = json.loads(self.hook2wave(text, "explain", "-o", "json").stdout)
                rows = [row for row in report["resources"] if row["phase"] in PHASES]
                self.check(release, rows, "install")
                self.check(release, rows, "upgrade")
                output = self.hook2wave(text).stdout
                self.assertEqual(self.hook2wave(output).stdout, output)
                self.assertEqual(
                    by_name(self.hook2wave(release.shuffled()).stdout), by_name(output)
                )

    def test_any_warns_wherever_a_workload_no_longer_waits(self):
        warned = 0
        for seed in SEEDS:
            release = WithDatabase(seed)
            report = json.loads(
                self.hook2wave(release.resources, "explain", "-o", "json", *ANY).stdout
            )
            rows = [row for row in report["resources"] if row["phase"] in PHASES]
            first = min(place(row) for row in rows if row["kind"] in WORKLOADS)
            ahead = {row["inputName"] for row in rows if place(row) < first}
            ids = {f["id"] for f in report["findings"] if f["severity"] == "warning"}
            if release.hooks_of("pre-upgrade").keys() - ahead:
                warned += 1
                self.assertTrue(ids & {"upgrade-order", "upgrade-only-task"}, seed)
            else:
                self.assertNotIn("upgrade-order", ids, seed)
        self.assertGreater(warned, 20)

    def test_nothing_is_added_while_each_job_is_for_both_and_in_one_place(self):
        for seed in SEEDS[:60]:
            release = Generated(seed)
            for resource in release.resources:
                if resource["kind"] == "Job" and resource not in release.idle:
                    notes(resource)["helm.sh/hook"] = release.random.choice([PRE, POST])
            text = dump(release.resources)
            self.assertEqual(by_name(self.hook2wave(text).stdout).keys(), by_name(text).keys())
