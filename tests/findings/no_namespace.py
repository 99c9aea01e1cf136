from finding_test import Case, Cases, ReleaseTest
from releases import crd, thing

NOWHERE = {"destination": {"name": "in-cluster"}}


class NoNamespace(Cases, ReleaseTest):
    CASES = [
        Case(
            "warning",
            [thing("ConfigMap", "a")],
            [thing("ConfigMap", "a", meta={"namespace": "shop"}), thing("ClusterRole", "a")],
            app=NOWHERE,
        )
    ]

    def test_a_custom_resource_counts_only_if_its_crd_tells(self):
        for definition, count in (([], 0), ([crd(scope="Cluster")], 0), ([crd()], 1)):
            found = self.found([*definition, thing("Widget", "a")], *self.app(**NOWHERE))
            self.assertEqual(len(found), count)

    def test_the_destination_s_namespace_will_do(self):
        self.assertEqual(self.found([thing("ConfigMap", "a")], *self.app()), [])
        self.assertEqual(self.found([thing("ConfigMap", "a")]), [])
