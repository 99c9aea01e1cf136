from finding_test import Case, Cases, ReleaseTest
from releases import POST, PRE, SUCCEEDED, job, mounts, rule, secret

NEEDY = job("a", PRE, pod=mounts("x"))


class UnhookedNeed(Cases, ReleaseTest):
    CASES = [
        Case(
            "error",
            [secret("x", PRE), NEEDY],
            [secret("x", PRE), job("a", POST, pod=mounts("x"))],
            ["--engine", "helm", "--strip", "Secret"],
        ),
        Case(
            "error",
            [secret("x", PRE, 0, SUCCEEDED), NEEDY],
            [secret("x", PRE), NEEDY],
            ["--engine", "helm", "--strip", "Job"],
        ),
    ]

    def test_each_way_to_take_a_hook_away_counts(self):
        release = [secret("x", PRE, 0, SUCCEEDED), NEEDY]
        for kind, keys, is_found in [
            ("Job", {"run": "on-change"}, True),
            ("Secret", {"annotations": {"helm.sh/hook": None}}, True),
            ("Secret", {"annotations": {"helm.sh/hook": "pre-install"}}, False),
            ("Secret", {"hooks": "drop"}, False),
        ]:
            found = self.found(release, "--engine=helm", config=rule({"kind": kind}, **keys))
            self.assertEqual(bool(found), is_found, keys)

    def test_a_pod_and_its_need_may_lose_their_hooks_together(self):
        release = [secret("x", PRE, 0, SUCCEEDED), NEEDY]
        self.assertEqual(self.found(release, "--engine=helm", config=rule({}, hooks="strip")), [])

    def test_what_was_no_pre_hook_came_after_the_job_already(self):
        for need in (secret("x"), secret("x", POST)):
            self.assertEqual(self.found([need, NEEDY], "--engine=helm", "--strip=Secret"), [])
