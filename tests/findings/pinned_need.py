from finding_test import Case, Cases, ReleaseTest
from releases import (
    HOOK,
    POST,
    PRE,
    WAVE,
    account,
    binding,
    custom,
    job,
    mounts,
    rule,
    runner,
    secret,
    service,
    thing,
    variable,
)
from support import notes


class PinnedNeed(Cases, ReleaseTest):
    CASES = [
        Case(
            "warning",
            [secret("x", PRE), job("a", pod=mounts("x"), notes={HOOK: "PreSync"})],
            [secret("x", PRE), job("a", pod=mounts("x"), notes={HOOK: "Sync"})],
        )
    ]

    def test_what_a_pre_sync_task_needs_is_left(self):
        needs = [
            thing("ServiceAccount", "x", PRE),
            binding("x", "x", "x", PRE),
            thing("Role", "x", PRE),
        ]
        for task, config in [
            (job("a", pod=account("x"), notes={HOOK: "PreSync"}), {}),
            (job("a", PRE, pod=account("x")), rule({"kind": "Job"}, hooks="keep")),
        ]:
            result = self.expect(
                [*needs, task, secret("y", PRE)], {"Secret/y": -1000}, config=config
            )
            self.assertEqual([result[f"{r['kind']}/x"] for r in needs], needs)

    def test_only_what_ran_ahead_of_a_pre_sync_task_stays_there(self):
        release = [job("before", PRE, -1), job("after", PRE, 1), job("a", notes={HOOK: "PreSync"})]
        result = self.rewrite(release)
        self.assertEqual(
            [HOOK in notes(result[f"Job/{n}"]) for n in ("before", "after")], [False, True]
        )

    def test_a_post_hook_is_not_held_in_pre_sync(self):
        release = [secret("x", POST), job("a", pod=mounts("x"), notes={HOOK: "PreSync"})]
        self.assertEqual(self.found(release), [])

    def test_a_hook_is_held_there_before_it_can_be_merged(self):
        release = [
            secret("x"),
            secret("x", PRE),
            job("a", pod=mounts("x"), notes={HOOK: "PreSync"}),
        ]
        self.assertEqual(self.severities(release), ["warning"])

    def test_a_hook_of_the_job_s_own_wave_stays_with_it(self):
        release = [job("b", PRE), job("a", notes={HOOK: "PreSync"})]
        self.assertNotIn(WAVE, notes(self.rewrite(release)["Job/b"]))

    def test_what_a_pre_sync_job_connects_to_stays_ahead_of_it(self):
        client = job("a", notes={HOOK: "PreSync"}, container=variable("DB_HOST", "db"))
        for weight, stays in ((0, True), (1, False)):
            host = service("db") | {"metadata": thing("Service", "db", PRE)["metadata"]}
            result = self.rewrite(
                [
                    client,
                    host,
                    runner("StatefulSet", "db", PRE, weight, pod=mounts("x")),
                    secret("x", PRE),
                ]
            )
            kept = [
                "helm.sh/hook" in notes(result[name])
                for name in ("Service/db", "StatefulSet/db", "Secret/x")
            ]
            self.assertEqual(kept, [stays] * 3)

    def test_a_need_that_a_rule_places_is_not_pinned(self):
        release = [secret("x", PRE), job("a", notes={HOOK: "PreSync"}, pod=mounts("x"))]
        self.assertEqual([f["name"] for f in self.found(release)], ["x"])
        for keys in ({"wave": -5}, {"hooks": "convert"}, {"hooks": "strip"}):
            self.assertEqual(self.found(release, config=rule({"kind": "Secret"}, **keys)), [])

    def test_of_the_lasting_hooks_that_no_job_names_only_a_policy_for_pods_is_pinned(self):
        policy = custom("networking.k8s.io/v1", "NetworkPolicy", "net", PRE)
        release = [policy, secret("x", PRE), job("a", notes={HOOK: "PreSync"})]
        self.assertEqual([f["name"] for f in self.found(release)], ["net"])
