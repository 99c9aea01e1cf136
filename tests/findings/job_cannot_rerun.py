from finding_test import AS_IS, Case, Cases, ReleaseTest
from releases import PRE, SUCCEEDED, job


class JobCannotRerun(Cases, ReleaseTest):
    CASES = [
        Case("warning", [job("a", PRE, 0, "hook-succeeded")], [job("a", PRE, 0, SUCCEEDED)], AS_IS)
    ]
