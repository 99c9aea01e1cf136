from finding_test import PULUMI, Case, Cases, ReleaseTest
from releases import POST, app, job


class DroppedHooks(Cases, ReleaseTest):
    CASES = [Case("warning", [app(), job("a", "test")], [app(), job("a", POST)], PULUMI)]
