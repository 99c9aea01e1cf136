from finding_test import Case, Cases, ReleaseTest
from releases import app, application


class NotARender(Cases, ReleaseTest):
    CASES = [Case("warning", [application()], [application(), app()])]

    def test_a_rewrite_of_an_app_of_apps_is_quiet(self):
        self.assertEqual(self.hook2wave([application()]).stderr, "")
