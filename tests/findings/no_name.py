from finding_test import Case, Cases, ReleaseTest
from releases import PRE, thing

NAMELESS = {"generateName": "a-"}


class NoName(Cases, ReleaseTest):
    CASES = [
        Case(
            "warning",
            [thing("Role", None, meta=NAMELESS)],
            [thing("Role", None, PRE, meta=NAMELESS)],
        )
    ]
