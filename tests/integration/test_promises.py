"""Generated releases, against the promises of docs/rewrite.md."""

import random
from itertools import permutations

from releases import (
    HOOK,
    POLICY,
    POST,
    PRE,
    SUCCEEDED,
    account,
    app,
    binding,
    init,
    job,
    mounts,
    secret,
    thing,
    wave_of,
)
from support import Test, by_name, dump, load, notes

EVENTS = [PRE, PRE, POST, POST, "pre-install", "post-install", "pre-upgrade", "post-upgrade"]
EVENTS += ["post-install,pre-upgrade", f"{PRE},{POST}", "pre-install,post-delete"]
IDLE = ["pre-delete", "post-rollback", "test"]
SEEDS = range(150)


class Generated:
    """A release, with what each pod needs and which Job is awaited."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.resources, self.needs = [], {}
        names = [f"n{i}" for i in range(self.random.randint(1, 3))]
        for name in names:
            self.passive(secret, name)
            self.passive(lambda *args: thing("ServiceAccount", *args), name)
            self.passive(lambda *args: thing("Role", *args), name)
            self.passive(lambda name, *hook: binding(name, name, name, *hook), name)
        tasks = [f"task{i}" for i in range(self.random.randint(1, 5))]
        for name in tasks:
            self.resources.append(job(name, *self.hook(EVENTS), pod=self.pod(f"Job/{name}", names)))
        self.awaited = self.random.choice([None, None, self.random.choice(tasks)])
        gate = init("job", self.awaited) if self.awaited else {}
        self.resources.append(app(pod={**self.pod("Deployment/app", names), **gate}))
        self.idle = [job(f"idle{i}", *self.hook(IDLE)) for i in range(self.random.randint(0, 2))]
        self.resources += self.idle

    def hook(self, events):
        weight = self.random.choice([None, -5, -1, 0, 1, 5, 5, 1500, -20000])
        return (
            self.random.choice(events),
            weight,
            self.random.choice([None, SUCCEEDED, "hook-failed"]),
        )

    def passive(self, make, name):
        for _ in range(self.random.choice([1, 1, 1, 2])):
            is_hook = self.random.random() < 0.6 or make(name) in self.resources
            self.resources.append(make(name, *self.hook(EVENTS)) if is_hook else make(name))

    def pod(self, user, names):
        mounted, identity = self.random.choice(names), self.random.choice(names)
        rights = ["Role", "RoleBinding"] if user.startswith("Job") else []
        self.needs[user] = [f"Secret/{mounted}"]
        self.needs[user] += [f"{kind}/{identity}" for kind in ["ServiceAccount", *rights]]
        return {**mounts(mounted), **account(identity)}

    def shuffled(self):
        self.random.shuffle(self.resources)
        return dump(self.resources)


def helm_install_order(resource):
    """When `helm install` first applies it, or None."""
    events = notes(resource).get("helm.sh/hook")
    weight = int(notes(resource).get("helm.sh/hook-weight", 0))
    if events is None:
        return (0, 0)
    return (
        (-1, weight)
        if "pre-install" in events
        else (1, weight)
        if "post-install" in events
        else None
    )


def without_hook_annotations(resource):
    return {**resource, "metadata": {"name": resource["metadata"]["name"]}}


class Promises(Test):
    def check_order(self, release, result):
        wave = {name: wave_of(resource) or 0 for name, resource in result.items()}
        for user, needs in release.needs.items():
            for need in needs:
                self.assertLessEqual(wave[need], wave[user], (need, user))
        if release.awaited:
            self.assertLessEqual(wave[f"Job/{release.awaited}"], wave["Deployment/app"])
        given = by_name(dump(release.resources))
        order = {n: helm_install_order(given[n]) for n in release.needs}
        # What also runs before upgrades sits beside the workloads, whatever its weight.
        beside = {
            n for n in order if notes(given[n]).get("helm.sh/hook") == "post-install,pre-upgrade"
        }
        for name in beside:
            self.assertEqual(wave[name], 0)
        for first, second in permutations([n for n in order if order[n] and n not in beside], 2):
            if order[first] < order[second] and not (
                release.awaited and wave[first] == wave[second] == 0
            ):
                self.assertLess(wave[first], wave[second], (first, second))

    def check_lifetimes(self, release, result):
        for name, resource in result.items():
            copies = [
                r for r in release.resources if f"{r['kind']}/{r['metadata']['name']}" == name
            ]
            if copies[0] in release.idle:
                self.assertEqual(resource, copies[0])
                continue
            temporary = all(notes(r).get("helm.sh/hook-delete-policy") == SUCCEEDED for r in copies)
            self.assertEqual(HOOK in notes(resource), temporary or resource["kind"] == "Job", name)
            self.assertEqual("HookSucceeded" in notes(resource).get(POLICY, ""), temporary, name)
            self.assertFalse([key for key in notes(resource) if key.startswith("helm.sh/")])
            self.assertEqual(
                without_hook_annotations(resource), without_hook_annotations(copies[0])
            )

    def check_later_runs(self, later_runs, result):
        for name, copy in later_runs.items():
            first = result[name.partition("-post")[0]]
            self.assertEqual(copy["spec"], first["spec"])
            if notes(copy)[HOOK] == "Sync":
                self.assertGreaterEqual(wave_of(copy), max(wave_of(first), 0))

    def check_bytes(self, before, after, added):
        def other_lines(text):
            ours = ("helm.sh/hook", "argocd.argoproj.io/", "annotations:")
            documents = [d.splitlines() for d in text.split("---\n")]
            return {
                tuple(line for line in d if not line.strip().startswith(ours)) for d in documents
            }

        self.assertEqual(other_lines(after.rsplit("---\n", added)[0]), other_lines(before))

    def test_generated_releases(self):
        for seed in SEEDS:
            with self.subTest(seed=seed):
                release = Generated(seed)
                text = release.shuffled()
                output = self.hook2wave(text).stdout
                result = by_name(output)
                self.assertEqual(len(load(output)), len(result))
                later_runs = {name: result.pop(name) for name in result.keys() - by_name(text)}
                self.check_later_runs(later_runs, result)
                self.check_order(release, result)
                self.check_lifetimes(release, result)
                self.check_bytes(text, output, len(later_runs))
                self.assertEqual(self.hook2wave(output).stdout, output)
                self.refuses("never closed", text + '---\nkind: "Job\n')
                self.assertEqual(
                    by_name(self.hook2wave(release.shuffled()).stdout), result | later_runs
                )
