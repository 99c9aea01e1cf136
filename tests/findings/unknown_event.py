from finding_test import Case, Cases, ReleaseTest
from releases import job


class UnknownEvent(Cases, ReleaseTest):
    CASES = [Case("warning", [job("a", "pre-install,preupgrade")], [job("a", "Pre-Install, test")])]
