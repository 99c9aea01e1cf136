from finding_test import DETECT, Case, Cases, ReleaseTest
from releases import app, job


class AdoptedApp(Cases, ReleaseTest):
    CASES = [Case("note", [job("a", "pre-install"), app()], [job("a", "pre-upgrade"), app()])]

    def test_the_command_makes_the_marker_that_the_gates_read(self):
        release = [job("a", "pre-install")]
        for args, name in (([], "a"), (["--release=shop"], "shop")):
            (found,) = self.found(release, *args)
            self.assertIn(f"configmap {name}-hook2wave-installed ", found["remedy"])
            self.assertEqual("pass --release" in found["help"], not args)
            self.assertIn(f"ConfigMap/{name}-hook2wave-installed", self.rewrite(release, *args))

    def test_detect_needs_it_for_an_upgrade_job_if_nothing_shows_the_app(self):
        (found,) = self.found([job("a", "pre-upgrade")], *DETECT)
        self.assertIn("taken for a new one", found["message"])
        self.assertEqual(self.found([job("a", "pre-upgrade"), app()], *DETECT), [])
