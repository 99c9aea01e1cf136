from finding_test import Case, Cases, ReleaseTest
from releases import OPTIONS, PRE, job


class ImmutableJob(Cases, ReleaseTest):
    CASES = [
        Case(
            "warning",
            [job("a", PRE)],
            [job("a", PRE, notes={OPTIONS: "Force=true,Replace=true"})],
            ["--strip", "Job"],
        )
    ]

    def test_a_revision_in_its_name_never_changes(self):
        for name, severity in (
            ("migrate-1", "warning"),
            ("migrate-2-0-1", "note"),
            ("migrate", "note"),
        ):
            self.assertEqual(self.severities([job(name)]), [severity])
