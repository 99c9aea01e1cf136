from finding_test import Case, Cases, ReleaseTest
from releases import OPTIONS, PRE, job, secret


class ReplaceOnHook(Cases, ReleaseTest):
    CASES = [
        Case(
            "warning",
            [job("a", PRE, notes={OPTIONS: "Replace=true"})],
            [secret("a", PRE, notes={OPTIONS: "Replace=true"})],
        )
    ]
