from finding_test import AS_IS, Case, Cases, ReleaseTest
from releases import CLAIM, HOOK, POST, PRE, app, claims, job, thing, wave_of
from support import notes


class EarlyClaim(Cases, ReleaseTest):
    CASES = [
        Case(
            "warning",
            [thing(CLAIM, "x", PRE), app(pod=claims("x"))],
            [thing(CLAIM, "x", PRE), job("a", PRE, pod=claims("x"))],
            AS_IS,
        )
    ]

    def test_a_claim_joins_its_first_consumer(self):
        claim = "PersistentVolumeClaim"
        users = [job("a", POST, 1, pod=claims("x")), job("b", POST, 2, pod=claims("x"))]
        self.expect(
            [thing(claim, "x", PRE), thing(claim, "y", PRE), *users],
            {f"{claim}/x": 1001, f"{claim}/y": 0},
        )
        self.expect([thing(claim, "x"), *users], {f"{claim}/x": 1001})

    def test_it_is_placed_before_its_own_dependencies_are(self):
        release = [
            thing(CLAIM, "x", PRE, spec={"storageClassName": "fast"}),
            thing("StorageClass", "fast"),
            app(pod=claims("x")),
        ]
        self.expect(release, {"StorageClass/fast": None})

    def test_a_job_that_an_install_skips_is_no_consumer(self):
        dump = job("dump", "pre-upgrade", pod=claims("x"))
        release = [thing(CLAIM, "x"), app(), dump]
        restore = job("restore", "post-install", pod=claims("x"))
        self.expect([*release, restore], {f"{CLAIM}/x": 1000, "Job/dump": -1000})
        self.expect(release, {f"{CLAIM}/x": None})

    def test_no_wave_waits_for_a_claim_that_only_upgrades_mount(self):
        for release in (
            [thing(CLAIM, "x", PRE), job("a", "pre-upgrade", pod=claims("x"))],
            [thing(CLAIM, "x"), job("a", "pre-upgrade", pod=claims("x")), job("b", POST)],
            [thing(CLAIM, "x"), job("a", "post-upgrade", pod=claims("x"))],
        ):
            result = self.rewrite([*release, app()])
            wave = wave_of(result.pop(f"{CLAIM}/x"))
            self.assertGreaterEqual(wave, max(wave_of(r) or 0 for r in result.values()))
            self.assertNotIn(wave, [wave_of(r) for r in result.values() if HOOK in notes(r)])
            self.assertNotIn("warning", [f["severity"] for f in self.findings([*release, app()])])
