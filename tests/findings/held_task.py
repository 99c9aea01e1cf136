from finding_test import DETECT, Case, Cases, ReleaseTest
from releases import PRE, job, thing


class HeldTask(Cases, ReleaseTest):
    CASES = [
        Case(
            "warning",
            [thing("Pod", "a", "pre-install", spec={})],
            [thing("Pod", "a", PRE, spec={})],
            DETECT,
        )
    ]

    def test_a_job_of_several_pods_cannot_be_held(self):
        release = [job("a", "pre-upgrade", spec={"completions": 2})]
        self.assertEqual(self.severities(release, *DETECT), ["warning"])
