from finding_test import AS_IS, Case, Cases, ReleaseTest
from releases import OPTIONS, thing


class TooLarge(Cases, ReleaseTest):
    CASES = [
        Case(
            "warning",
            [thing("Widget", "a", spec="x" * 262000)],
            [thing("Widget", "a", spec="x" * 262000, notes={OPTIONS: "Replace=true"})],
            AS_IS,
        )
    ]

    def test_the_chart_may_forbid_server_side_apply(self):
        large = thing("ConfigMap", "a", data={"k": "x" * 262144})
        self.assertEqual(self.having("ServerSideApply=true", [large]), {"ConfigMap/a"})
        large["metadata"]["annotations"] = {OPTIONS: "ServerSideApply=false"}
        self.assertEqual(self.severities([large]), ["warning"])

    def test_the_application_may_apply_on_the_server(self):
        own = self.app(syncPolicy={"syncOptions": ["ServerSideApply=true"]})
        self.assertEqual(self.found(self.CASES[0].raising, "--as-is", *own), [])
