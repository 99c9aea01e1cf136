from finding_test import Case, Cases, ReleaseTest
from releases import ARGO, PRE, thing

FORCED = [thing("PriorityClass", "a", PRE)]


class ServerSideDiff(Cases, ReleaseTest):
    CASES = [
        Case(
            "warning",
            FORCED,
            [thing("PriorityClass", "a")],
            app={"syncPolicy": {"syncOptions": ["ServerSideApply=true"]}},
        ),
        Case("note", FORCED, [thing("PriorityClass", "a")]),
    ]

    def test_the_application_and_the_version_decide(self):
        applies = {"syncPolicy": {"syncOptions": ["ServerSideApply=true"]}}
        for spec, diff, version, severities in [
            (applies, None, None, ["warning"]),
            (applies, None, "3.6", ["warning"]),
            (applies, None, "v3.5.1", []),
            (applies, "false", None, []),
            ({}, "true", "3.1", ["warning"]),
            ({}, None, None, []),
        ]:
            own = {ARGO + "compare-options": f"ServerSideDiff={diff}"} if diff else {}
            config = {"argocd": {"version": version}} if version else None
            self.assertEqual(
                self.severities(FORCED, *self.app(notes=own, **spec), config=config), severities
            )

    def test_application_writes_the_remedy_once(self):
        _, path = self.app(
            notes={ARGO + "compare-options": "IncludeMutationWebhook=true"},
            syncPolicy={"syncOptions": ["ServerSideApply=true"]},
        )
        self.hook2wave(FORCED, "application", path, "--output-file", path)
        self.assertIn("IncludeMutationWebhook=true,ServerSideDiff=false", path.read_text())
        self.assertEqual(self.found(FORCED, "--app", path), [])
