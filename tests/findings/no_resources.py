from finding_test import Case, Cases, ReleaseTest
from releases import app, rule, secret


class NoResources(Cases, ReleaseTest):
    CASES = [Case("warning", [], [app()])]

    def test_rules_that_drop_everything(self):
        self.refuses("--allow-empty", [app()], config=rule({}, hooks="drop"))
        self.assertEqual(self.severities([app()], config=rule({}, hooks="drop")), ["warning"])
        self.assertEqual(
            self.found([app(), secret("x")], config=rule({"kind": "Secret"}, hooks="drop")), []
        )

    def test_a_rewrite_refuses_it_but_as_helm_s_post_renderer(self):
        for args in ([], ["--stream"]):
            self.refuses("would prune the app", "", *args)
            self.hook2wave("", *args, "--allow-empty")
        self.hook2wave("", "post-render")
