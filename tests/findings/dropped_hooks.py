from finding_test import PULUMI, Case, Cases, ReleaseTest
from releases import POST, app, job


class DroppedHooks(Cases, ReleaseTest):
    CASES = [Case("warning", [app(), job("a", "test")], [app(), job("a", POST)], PULUMI)]

    def test_twenty_are_named_and_the_rest_counted(self):
        for count, ending in ((20, "Job/t19"), (21, "Job/t19 and 1 more")):
            tests = [job(f"t{number:02}", "test") for number in range(count)]
            (found,) = self.found([app(), *tests], *PULUMI)
            self.assertRegex(found["message"], f"{ending}$")
