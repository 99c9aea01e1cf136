from finding_test import AS_IS, Case, Cases, ReleaseTest
from releases import thing


def schedule(**labels):
    return [thing("Schedule", "a", spec={"template": {"metadata": {"labels": labels}}})]


class GeneratedBackups(Cases, ReleaseTest):
    CASES = [Case("warning", schedule(), schedule(team="a"), AS_IS)]
    REMEDY_IS_THE_CORRECTION = True

    def test_an_arango_deployment_warns_unless_tracking_is_by_annotation(self):
        (found,) = self.found([thing("ArangoDeployment", "db")])
        self.assertEqual(found["severity"], "warning")
        self.assertNotIn("Schedule", found["help"])
        for config in (found["remedy"], {"argocd": {"tracking": "annotation"}}):
            self.assertFalse(self.remains([thing("ArangoDeployment", "db")], [], config))
