from finding_test import Case, Cases, ReleaseTest
from releases import OPTIONS, PRE, job


class ImmutableJob(Cases, ReleaseTest):
    CASES = [
        Case(
            "warning",
            [job("a", PRE)],
            [job("a", PRE, notes={OPTIONS: "Force=true,Replace=true"})],
            ["--strip", "Job"],
        )
    ]
