"""Generated releases, against the promises of docs/rewrite.md. test_helm_s_order.py adds gates."""

from itertools import permutations

from finding_test import ANY
from generated import Generated
from releases import (
    HOOK,
    POLICY,
    SUCCEEDED,
    wave_of,
)
from support import Test, by_name, dump, load, notes

SEEDS = range(150)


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
                output = self.hook2wave(text, *ANY).stdout
                result = by_name(output)
                self.assertEqual(len(load(output)), len(result))
                later_runs = {name: result.pop(name) for name in result.keys() - by_name(text)}
                self.check_later_runs(later_runs, result)
                self.check_order(release, result)
                self.check_lifetimes(release, result)
                self.check_bytes(text, output, len(later_runs))
                self.assertEqual(self.hook2wave(output, *ANY).stdout, output)
                self.refuses("never closed", text + '---\nkind: "Job\n')
                self.assertEqual(
                    by_name(self.hook2wave(release.shuffled(), *ANY).stdout), result | later_runs
                )
