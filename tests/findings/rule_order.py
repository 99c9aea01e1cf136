from finding_test import Case, Cases, ReleaseTest
from releases import HOOK, POST, PRE, app, job, rule

BEFORE_JOBS = rule({"kind": "Deployment"}, before={"kind": "Job"})


class RuleOrder(Cases, ReleaseTest):
    CASES = [
        Case("note", [app(), job("a", PRE)], [app(), job("a", POST)], config=BEFORE_JOBS),
        Case(
            "warning",
            [app(), job("a", notes={HOOK: "PreSync"})],
            [app(), job("a", POST)],
            config=BEFORE_JOBS,
        ),
    ]

    def test_a_resource_moves_no_further_than_it_must(self):
        release = [app(), job("a", PRE), job("b", POST)]
        self.expect(release, {"Deployment/app": -1001, "Job/a": -1000}, config=BEFORE_JOBS)
