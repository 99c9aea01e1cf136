from finding_test import DETECT, Case, Cases, ReleaseTest
from releases import PRE, job


class AdoptedApp(Cases, ReleaseTest):
    CASES = [Case("note", [job("a", "pre-install")], [job("a", PRE)], DETECT)]

    def test_no_marker_is_offered_under_a_guessed_name(self):
        def adoption(*args):
            found = self.findings([job("a", "pre-install")], "--operation=detect", *args)
            return next(f for f in found if f["id"] == "adopted-app")

        self.assertIn("configmap shop-hook2wave-installed", adoption("--release=shop")["remedy"])
        self.assertIsNone(adoption()["remedy"])
        self.assertIn("--release", adoption()["help"])
