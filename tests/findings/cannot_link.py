from finding_test import PULUMI, Case, Cases, ReleaseTest
from releases import PRE, app, job, thing


class CannotLink(Cases, ReleaseTest):
    CASES = [
        Case(
            "error", [thing("Role", "a,b", PRE), app()], [thing("Role", "a:b", PRE), app()], PULUMI
        )
    ]

    def test_nothing_has_to_name_what_comes_last(self):
        self.assertEqual(self.found([job("first", PRE), thing("Role", "a,b")], *PULUMI), [])
