"""Generated pairs of versions, against what Argo CD's engine does with their annotations."""

from lives import Life
from releases import HOOK, OPTIONS, wave_of
from support import Test, by_name, dump, notes

SEEDS = range(120)
LAST = float("inf")


def options(resource):
    return notes(resource).get(OPTIONS, "").split(",")


def is_hook(resource):
    return HOOK in notes(resource) or "helm.sh/hook" in notes(resource)


def prune_waves(old, new):
    """By the live objects' waves, swapped end for end."""
    gone = {name: r for name, r in old.items() if name not in new and not is_hook(r)}
    waves = sorted({wave_of(r) or 0 for r in gone.values()})
    swapped = dict(zip(waves, reversed(waves), strict=True))
    return {
        name: LAST if "PruneLast=true" in options(r) else swapped[wave_of(r) or 0]
        for name, r in gone.items()
        if "Prune=false" not in options(r)
    }


class Upgrades(Test):
    def check(self, life, marks, *args):
        config = {"pruneLast": marks}
        old, new = (self.rewrite(version, *args, config=config) for version in life.versions)
        pruned = prune_waves(old, new)
        early = [
            wave_of(r)
            for r in new.values()
            if r["kind"] == "Job" and notes(r).get(HOOK) == "Sync" and wave_of(r) < 0
        ]
        for name, wave in pruned.items():
            if marks == "workloads" and name.startswith("ConfigMap/"):
                continue
            self.assertGreater(wave, max(early, default=-LAST), name)
        self.assertGreaterEqual(pruned.get("PersistentVolumeClaim/cache", 0), 0)
        self.assertNotIn("Secret/key", pruned)
        for name in old.keys() & new.keys():
            if old[name].get("immutable") and old[name]["data"] != new[name]["data"]:
                self.assertIn("Force=true", options(new[name]))
        self.assertEqual(*({n for n in side if "hook2wave-installed" in n} for side in (old, new)))
        self.check_deletion(life, new)

    def check_deletion(self, life, result):
        given = by_name(dump(life.versions[1]))
        for name, events, *_, has_account, has_settings in life.tasks:
            needs = [
                n
                for n in given
                if (has_account and n.endswith("/ops")) or (has_settings and "/settings" in n)
            ]
            for need in needs if events == "post-delete" else ():
                phases = notes(result[need]).get(HOOK, "")
                self.assertTrue(
                    "Delete=false" in options(result[need]) or "PostDelete" in phases, (name, need)
                )

    def test_generated_lives(self):
        for seed in SEEDS:
            with self.subTest(seed=seed):
                self.check(
                    Life(seed),
                    "resources" if seed % 4 < 2 else "workloads",
                    *(["--operation", "detect", "--release", "shop"] if seed % 2 else []),
                )
