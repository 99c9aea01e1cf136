from finding_test import AS_IS, Case, Cases, ReleaseTest
from releases import ARGO, HOOK, OPTIONS, rule, thing
from support import notes


def schedule(**labels):
    return [thing("Schedule", "a", spec={"template": {"metadata": {"labels": labels}}})]


class GeneratedBackups(Cases, ReleaseTest):
    CASES = [Case("warning", schedule(), schedule(team="a"), AS_IS)]
    REMEDY_IS_THE_CORRECTION = True

    def test_an_arango_deployment_is_protected_unless_tracking_is_by_annotation(self):
        release, by_annotation = [thing("ArangoDeployment", "db")], {"argocd": {"version": "3.0"}}
        for config, is_protected in (
            (None, True),
            ({"argocd": {"version": "3.0", "tracking": "label"}}, True),
            (by_annotation, False),
            (by_annotation | rule({}, protectBackups=True), True),
            (rule({}, protectBackups=False), False),
        ):
            self.assertEqual(bool(self.having("Prune=false", release, config=config)), is_protected)
            self.assertFalse(self.remains(release, [], config))

    def test_under_argo_cd_alone_an_arango_deployment_is_at_risk(self):
        (found,) = self.found([thing("ArangoDeployment", "db")], *AS_IS)
        self.assertEqual(found["severity"], "warning")
        self.assertNotIn("Schedule", found["help"])

    def test_backups_that_inherit_a_protection_are_not_at_risk(self):
        for annotations in ({OPTIONS: "Prune=false"}, {HOOK: "Sync"}, {"helm.sh/hook": "test"}):
            self.assertEqual(
                self.found([thing("ArangoDeployment", "db", notes=annotations)], *AS_IS), []
            )
        by_annotation = {"argocd": {"tracking": "annotation"}}
        self.assertEqual(self.found(schedule(), *AS_IS, config=by_annotation), [])

    def test_an_arango_deployment_needs_both_options(self):
        both = {OPTIONS: "Prune=false", ARGO + "compare-options": "IgnoreExtraneous"}
        for given in both.items():
            (result,) = self.rewrite(
                [thing("ArangoDeployment", "db", notes=dict([given]))]
            ).values()
            self.assertEqual(notes(result), both)
        self.assertEqual(self.found([thing("ArangoDeployment", "db", notes=both)]), [])

    def test_a_schedule_is_protected_however_argo_cd_tracks(self):
        (found,) = self.found(schedule(), config={"argocd": {"tracking": "annotation"}})
        self.assertTrue(found["corrected"])

    def test_only_tracking_by_label_gives_a_verdict(self):
        for argocd, consequence in (({}, None), ({"version": "2.14"}, "harmful")):
            (found,) = self.found(schedule(), *AS_IS, config={"argocd": argocd})
            self.assertEqual(found["consequence"], consequence)
