from finding_test import ANY, Case, Cases, ReleaseTest
from releases import POST, PRE, job, secret


class Duplicate(Cases, ReleaseTest):
    CASES = [
        Case(
            "warning",
            [job("a", PRE), job("a", POST)],
            [job("a", PRE), job("a", POST, meta={"namespace": "b"})],
            ANY,
        )
    ]

    def test_it_stops_only_pulumi(self):
        self.assertEqual(self.severities([secret("x")] * 2), ["warning"])
        self.assertEqual(self.severities([secret("x")] * 2, "--engine=pulumi"), ["error"])
