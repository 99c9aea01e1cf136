from finding_test import Case, Cases, ReleaseTest
from releases import POST, PRE, SUCCEEDED, job, mounts, secret

NEEDY = job("a", PRE, pod=mounts("x"))


class UnhookedNeed(Cases, ReleaseTest):
    CASES = [
        Case(
            "error",
            [secret("x", PRE), NEEDY],
            [secret("x", PRE), job("a", POST, pod=mounts("x"))],
            ["--engine", "helm", "--strip", "Secret"],
        ),
        Case(
            "error",
            [secret("x", PRE, 0, SUCCEEDED), NEEDY],
            [secret("x", PRE), NEEDY],
            ["--engine", "helm", "--strip", "Job"],
        ),
    ]
