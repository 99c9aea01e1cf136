from finding_test import Case, Cases, ReleaseTest
from releases import HOOK, OPTIONS, POST, PRE, app, crd, job, rule, secret, thing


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

    def test_what_is_not_deleted_with_the_app_cannot_hold_up_its_deletion(self):
        for kept in ({"helm.sh/resource-policy": "keep"}, {OPTIONS: "Delete=false"}):
            self.assertEqual(self.found([crd(), app(), thing("Widget", "a", notes=kept)]), [])
        config = rule({"kind": "Widget"}, hasFinalizer=False)
        self.assertEqual(self.found(self.CASES[0].raising, config=config), [])

    def test_it_needs_a_sign_of_the_operator(self):
        widget = thing("Widget", "a")
        for rest in ([crd()], [app("some-operator")], [crd(), app(notes={HOOK: "Sync"})]):
            self.assertEqual(self.found([*rest, widget]), [])

    def test_only_a_pre_delete_job_that_runs_cleans_up(self):
        config = {"argocd": {"version": "3.3"}, **rule({"name": "dropped"}, hooks="drop")}
        for other in (job("a", PRE), secret("a", "pre-delete"), job("dropped", "pre-delete")):
            (found,) = self.found([*self.CASES[0].raising, other], config=config)
            self.assertNotIn("3.3", found["message"])
