from finding_test import Case, Cases, ReleaseTest
from releases import PRE, app, job, rule, secret


class UnusedRule(Cases, ReleaseTest):
    CASES = [Case("warning", [app()], [app(), secret("x")], ["--strip", "Secret"])]

    def test_an_empty_input_hides_it(self):
        self.assertEqual(self.found([], "--strip", "Secret"), [])

    def test_an_order_that_lacks_its_other_side_names_its_key(self):
        for key in ("before", "after"):
            (found,) = self.found([app()], config=rule({}, **{key: {"kind": "Job"}}))
            self.assertIn(f'"{key}" matches nothing', found["message"])

    def test_watch_needs_run_on_change(self):
        for keys, severities in (({}, ["warning"]), ({"run": "on-change"}, [])):
            config = rule({"kind": "Job"}, watch="needs", **keys)
            self.assertEqual(self.severities([job("a", PRE)], config=config), severities)
