from finding_test import Case, Cases, ReleaseTest
from releases import app


class NotAResource(Cases, ReleaseTest):
    CASES = [Case("warning", [app(), {"NOTES": "hello"}], [app(), None])]
