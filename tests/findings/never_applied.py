from finding_test import AS_IS, Case, Cases, ReleaseTest
from releases import job


class NeverApplied(Cases, ReleaseTest):
    CASES = [Case("warning", [job("a", "Pre-Install")], [job("a", "pre-install")], AS_IS)]
