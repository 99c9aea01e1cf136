from finding_test import Case, Cases, ReleaseTest
from releases import app, secret


class UnusedRule(Cases, ReleaseTest):
    CASES = [Case("warning", [app()], [app(), secret("x")], ["--strip", "Secret"])]

    def test_an_empty_input_hides_it(self):
        self.assertEqual(self.found([], "--strip", "Secret"), [])
