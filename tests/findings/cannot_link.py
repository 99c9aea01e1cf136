from finding_test import PULUMI, Case, Cases, ReleaseTest
from releases import PRE, app, thing


class CannotLink(Cases, ReleaseTest):
    CASES = [
        Case(
            "error", [thing("Role", "a,b", PRE), app()], [thing("Role", "a:b", PRE), app()], PULUMI
        )
    ]
