from finding_test import PULUMI, Case, Cases, ReleaseTest
from releases import PRE, SUCCEEDED, thing


class PermanentHelper(Cases, ReleaseTest):
    CASES = [
        Case(
            "warning",
            [thing("ClusterRoleBinding", "a", PRE, 0, SUCCEEDED)],
            [thing("ClusterRoleBinding", "a", PRE)],
            PULUMI,
        )
    ]
