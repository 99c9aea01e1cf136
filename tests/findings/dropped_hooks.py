from finding_test import PULUMI, Case, Cases, ReleaseTest
from releases import POST, app, job, rule


class DroppedHooks(Cases, ReleaseTest):
    CASES = [Case("warning", [app(), job("a", "test")], [app(), job("a", POST)], PULUMI)]

    def test_twenty_are_named_and_the_rest_counted(self):
        for count, ending in ((20, "Job/t19"), (21, "Job/t19 and 1 more")):
            tests = [job(f"t{number:02}", "test") for number in range(count)]
            (found,) = self.found([app(), *tests], *PULUMI)
            self.assertRegex(found["message"], f"{ending}$")

    def test_what_a_rule_drops_is_no_surprise(self):
        config = rule({"kind": "Job"}, hooks="drop")
        self.assertEqual(self.found([app(), job("a", "test")], *PULUMI, config=config), [])
