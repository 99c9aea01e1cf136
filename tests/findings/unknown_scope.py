from finding_test import PULUMI, Case, Cases, ReleaseTest
from releases import PRE, app, crd, custom, thing


class UnknownScope(Cases, ReleaseTest):
    CASES = [
        Case(
            "warning",
            [thing("Widget", "a", PRE), app()],
            [thing("Widget", "a", PRE), crd(), app()],
            PULUMI,
        )
    ]

    def test_a_kind_named_cluster_is_taken_as_namespaced(self):
        output = self.hook2wave(
            [custom("example.com/v1", "Cluster", "a", PRE), app()], *PULUMI
        ).stdout
        self.assertIn("example.com/namespaces/demo/Cluster/a", output)
