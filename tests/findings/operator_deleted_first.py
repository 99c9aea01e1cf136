from finding_test import Case, Cases, ReleaseTest
from releases import POST, app, crd, job, rule, thing


class OperatorDeletedFirst(Cases, ReleaseTest):
    CASES = [
        Case(
            "warning",
            [crd(), app(), thing("Widget", "a")],
            [crd(), app(), thing("Widget", "a", POST)],
            config=rule({"kind": "Widget"}, hasFinalizer=True),
        ),
        Case(
            "note", [crd(), app(), thing("Widget", "a")], [crd(), app(), thing("Widget", "a", POST)]
        ),
    ]

    def test_a_pre_delete_job_cleans_up_from_argo_cd_3_3(self):
        release = [*self.CASES[0].raising, job("z", "pre-delete")]
        self.assertIn("3.3", self.found(release)[0]["message"])
        self.assertEqual(self.found(release, config={"argocd": {"version": "3.3"}}), [])
