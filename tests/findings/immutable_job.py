from finding_test import AS_IS, Case, Cases, ReleaseTest
from releases import OPTIONS, POST, PRE, job, script


class ImmutableJob(Cases, ReleaseTest):
    CASES = [
        Case("warning", [job("migrate-1")], [job("migrate-1", PRE)], AS_IS),
        Case(
            "warning",
            [job("a", PRE)],
            [job("a", PRE, notes={OPTIONS: "Force=true,Replace=true"})],
            ["--strip", "Job"],
        ),
    ]

    def test_a_job_that_is_named_after_the_revision_is_made_anew(self):
        for names, forced in (
            (["migrate-1"], {"Job/migrate-1"}),
            (["migrate-r1", "other-2"], {"Job/migrate-r1"}),
            (["migrate-2-0-1", "migrate"], set()),
            (["shard-0", "shard-1"], set()),
        ):
            self.assertEqual(self.having("Force=true", [job(name) for name in names]), forced)

    def test_an_app_s_next_version_fails_on_a_job_with_a_fixed_name(self):
        def verdicts(release, *args):
            return [(f["consequence"], f["when"]) for f in self.found(release, *AS_IS, *args)]

        breaks, is_fine = [("broken", "upgrade")], [(None, "upgrade")]
        self.assertEqual(verdicts([job("schema")]), is_fine)
        for release, expected in (
            ([job("schema")], breaks),
            ([job("schema-1-4-2")], is_fine),
            ([job("schema"), job("a", POST, container=script("tidy-up schema"))], is_fine),
            ([job("schema"), job("a", POST, container=script("kubectl wait job schema"))], breaks),
        ):
            self.assertEqual(verdicts(release, *self.app()), expected, release)
        ignoring = self.app(
            ignoreDifferences=[
                {"group": "batch", "kind": "Job", "jsonPointers": ["/spec/template"]}
            ],
            syncPolicy={"syncOptions": ["RespectIgnoreDifferences=true"]},
        )
        self.assertEqual(verdicts([job("schema")], *ignoring), [])
