from finding_test import DETECT, Case, Cases, ReleaseTest
from releases import (
    CLAIM,
    HOOK,
    PRE,
    SUCCEEDED,
    app,
    claims,
    held,
    init,
    job,
    rule,
    service,
    thing,
)


class HeldTask(Cases, ReleaseTest):
    CASES = [
        Case(
            "warning",
            [thing("Pod", "a", "pre-install", spec={})],
            [thing("Pod", "a", PRE, spec={})],
        )
    ]

    def outcome(self, release, *args, **options):
        """What is held, and whether a warning says what is not."""
        warns = "warning" in self.severities(release, *args, **options)
        return held(self.rewrite(release, "-n", "demo", *args, **options)), warns

    def test_a_job_of_several_pods_cannot_be_held(self):
        release = [job("a", "pre-upgrade", spec={"completions": 2}), app()]
        self.assertEqual(self.outcome(release), ({}, True))

    def test_a_rule_exempts_a_job_in_silence(self):
        release = [job("a", "pre-install"), job("b", "pre-upgrade"), app()]
        config = rule({"name": "a"}, run="every-sync")
        self.assertEqual(self.outcome(release, config=config), ({"b": "upgrade"}, False))

    def test_a_hook_that_a_rule_keeps_is_only_a_note(self):
        release = [job("a", "pre-install"), app()]
        self.assertEqual(self.severities(release, config=rule({}, hooks="keep")), ["note"])

    def test_an_upgrade_job_is_held_only_if_something_shows_a_running_app(self):
        task, elsewhere = job("a", "pre-upgrade"), app(meta={"namespace": "other"})
        for more, is_held in [
            ([], False),
            ([thing("ConfigMap", "c"), job("ordinary")], False),
            ([thing("Service", "s", PRE)], False),
            ([elsewhere], False),
            ([app(meta={"namespace": "demo"})], True),
            ([app()], True),
            ([service("s")], True),
        ]:
            expected = ({"a": "upgrade"}, False) if is_held else ({}, True)
            self.assertEqual(self.outcome([task, *more]), expected, more)
        named = job("a", "pre-upgrade", meta={"namespace": "demo"})
        self.assertEqual(self.outcome([named, elsewhere]), ({"a": "upgrade"}, False))
        self.assertEqual(self.outcome([task], *DETECT), ({"a": "upgrade"}, False))

    def test_a_job_is_not_skipped_if_its_own_claim_would_stay_pending(self):
        for events, of_claim, is_held in [
            ("pre-install", ["pre-install", 0, SUCCEEDED], False),
            ("pre-install", ["pre-install"], True),
            ("pre-upgrade", ["pre-upgrade"], False),
            ("pre-upgrade", [PRE], True),
            ("pre-upgrade", [], True),
        ]:
            release = [job("a", events, pod=claims("c")), thing(CLAIM, "c", *of_claim), app()]
            found, warns = self.outcome(release)
            self.assertEqual((bool(found), warns), (is_held, not is_held), (events, of_claim))

    def test_a_job_is_not_skipped_if_a_workload_counts_its_pods(self):
        by_image = {"initContainers": [{"image": "a/k8s-wait-for:v2", "args": ["job", "seed"]}]}
        for waiter, is_held in [
            (by_image, False),
            (init("kubectl get job seed -o jsonpath={.status.succeeded}"), False),
            (init("kubectl get job other -o jsonpath={.status.succeeded}"), True),
            (init("kubectl wait --for=condition=complete job/seed"), True),
        ]:
            found, warns = self.outcome([job("seed", "post-install"), app(pod=waiter)])
            self.assertEqual((bool(found), warns), (is_held, not is_held), waiter)
        release = [job("seed", "post-install,pre-upgrade"), app(pod=by_image)]
        self.expect(release, {"Job/seed-upgrade": -1000, "Job/seed": 0})
        self.assertEqual(self.outcome(release), ({"seed-upgrade": "upgrade"}, True))
        self.assertNotIn("renamed-job", [found["id"] for found in self.findings(release)])

    def test_a_chart_s_own_hook_is_a_warning_only_for_whoever_asks_for_detect(self):
        release = [job("a", "pre-install", notes={HOOK: "PreSync"}), app()]
        self.assertEqual(self.severities(release), ["note"])
        self.assertEqual(self.severities(release, *DETECT), ["warning"])
        self.assertEqual(self.severities(release, config=rule({}, run="every-sync")), [])
