from finding_test import Case, Cases, ReleaseTest
from releases import app, rule, secret


class NoResources(Cases, ReleaseTest):
    CASES = [Case("warning", [], [app()])]

    def test_rules_that_drop_everything(self):
        self.hook2wave([app()], "--strict", config=rule({}, hooks="drop"), status=1)
        self.assertEqual(
            self.found([app(), secret("x")], config=rule({"kind": "Secret"}, hooks="drop")), []
        )
