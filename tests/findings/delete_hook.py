from finding_test import Case, Cases, ReleaseTest
from releases import job


class DeleteHook(Cases, ReleaseTest):
    CASES = [Case("note", [job("a", "pre-delete")], [job("a", "pre-rollback")])]

    def test_a_known_version_settles_it(self):
        for event, version, severities in [
            ("pre-delete", "3.2", ["warning"]),
            ("pre-delete", "3.3", []),
            ("post-delete", "2.9", ["warning"]),
            ("post-delete", "2.10", []),
        ]:
            self.assertEqual(
                self.severities([job("a", event)], config={"argocd": {"version": version}}),
                severities,
            )
