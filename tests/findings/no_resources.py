from finding_test import Case, Cases, ReleaseTest
from releases import app


class NoResources(Cases, ReleaseTest):
    CASES = [Case("warning", [], [app()])]
