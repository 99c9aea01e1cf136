from finding_test import Case, Cases, ReleaseTest
from releases import PRE, job, rule

NULL, EMPTY = {"labels": None}, {"labels": {}}


def job_with(metadata, *hook):
    resource = job("a", *hook)
    resource["spec"]["template"]["metadata"] = metadata
    return [resource]


class EmptyJobLabels(Cases, ReleaseTest):
    CASES = [
        Case("warning", job_with(NULL), job_with(EMPTY)),
        Case("warning", job_with(None), job_with({})),
        Case("warning", job_with(NULL), job_with(NULL, PRE)),
    ]

    def test_server_side_diff_fails_on_other_spellings_and_cannot_ignore_them(self):
        applies = self.app(syncPolicy={"syncOptions": ["ServerSideApply=true"]})
        for metadata, count in ((NULL, 1), (EMPTY, 1), (None, 0), ({"labels": {"a": "b"}}, 0)):
            found = self.found(job_with(metadata), *applies)
            self.assertEqual([f["remedy"] for f in found], [None] * count, metadata)

    def test_a_hook_that_a_rule_makes_ordinary(self):
        config = rule({"kind": "Job"}, run="on-change")
        (found,) = self.found(job_with(NULL, PRE), config=config)
        (name,) = self.rewrite(job_with(NULL, PRE), config=config)
        self.assertIn(f"name: {name.removeprefix('Job/')}\n", found["remedy"])

    def test_pod_annotations_fill_the_metadata_but_not_the_labels(self):
        config = rule({"kind": "Job"}, podAnnotations={"a": "b"})
        self.assertEqual(self.severities(job_with(None), config=config), [])
        self.assertEqual(self.severities(job_with(NULL), config=config), ["warning"])
