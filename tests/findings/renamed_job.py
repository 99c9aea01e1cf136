from finding_test import Case, Cases, ReleaseTest
from releases import DEPENDS_ON, PRE, app, init, job, rule, thing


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

    def test_a_job_that_two_others_name_is_reported_once(self):
        release = [job("a", PRE), app(pod=init("job/a")), app("other", pod=init("job/a"))]
        self.assertEqual(len(self.found(release, config=rule({}, run="on-change"))), 1)

    def test_a_dependency_names_it_only_with_its_kind(self):
        for reference, count in (("batch/Job/a", 1), ("/ConfigMap/a", 0)):
            release = [job("a", PRE), app(notes={DEPENDS_ON: reference})]
            self.assertEqual(len(self.found(release, config=rule({}, run="on-change"))), count)
