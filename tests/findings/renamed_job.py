from finding_test import Case, Cases, ReleaseTest
from releases import PRE, app, init, job, rule, thing


class RenamedJob(Cases, ReleaseTest):
    CASES = [
        Case(
            "warning",
            [job("a", PRE), app(pod=init("job/a"))],
            [job("a", PRE), app(pod=init("job/a-b"))],
            config=rule({}, run="on-change"),
        ),
        Case(
            "warning",
            [job("a", PRE), thing("Role", "r", rules=[{"resourceNames": ["a"]}])],
            [job("a", PRE), thing("Role", "a")],
            config=rule({}, run="on-change"),
        ),
    ]

    def test_a_job_may_name_itself(self):
        release = [job("a", PRE, container={"args": ["a"]})]
        self.assertEqual(self.found(release, config=rule({}, run="on-change")), [])
