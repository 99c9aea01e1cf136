from finding_test import AS_IS, Case, Cases, ReleaseTest
from releases import OPTIONS, POST, job
from support import notes


def ttl(seconds):
    return [job("a", POST, spec={"ttlSecondsAfterFinished": seconds})]


class JobReruns(Cases, ReleaseTest):
    CASES = [
        Case("warning", [job("a", spec={"ttlSecondsAfterFinished": 600})], ttl(600), AS_IS),
        Case(
            "note",
            [job("a", notes={OPTIONS: "Force=true,Replace=true"})],
            [job("a", notes={OPTIONS: "Force=true"})],
        ),
    ]

    def test_an_ordinary_job_loses_its_ttl(self):
        result = self.rewrite([job("a", spec={"ttlSecondsAfterFinished": 600})])["Job/a"]
        self.assertEqual(list(result["spec"]), ["template"])
        self.assertEqual(notes(result), {OPTIONS: "Force=true,ServerSideApply=false"})
