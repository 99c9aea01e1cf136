from finding_test import Case, Cases, ReleaseTest
from releases import custom


class RemovedApi(Cases, ReleaseTest):
    CASES = [
        Case(
            "warning",
            [custom("policy/v1beta1", "PodDisruptionBudget", "a")],
            [custom("policy/v1", "PodDisruptionBudget", "a")],
        )
    ]

    def test_it_names_the_version_and_the_flag(self):
        for api_version, kind, version in (
            ("extensions/v1beta1", "Ingress", "1.22"),
            ("extensions/v1beta1", "Deployment", "1.16"),
            ("batch/v1beta1", "CronJob", "1.25"),
            ("autoscaling/v2beta2", "HorizontalPodAutoscaler", "1.26"),
        ):
            (found,) = self.found([custom(api_version, kind, "a")])
            self.assertRegex(found["message"], f"Kubernetes {version} .*--api-versions")

    def test_a_beta_version_may_live_on_for_other_kinds(self):
        for api_version, kind in (
            ("storage.k8s.io/v1beta1", "VolumeAttributesClass"),
            ("external-secrets.io/v1beta1", "ExternalSecret"),
        ):
            self.assertEqual(self.found([custom(api_version, kind, "a")]), [])

    def test_a_hook_that_no_sync_applies_does_not_matter(self):
        self.assertEqual(self.found([custom("batch/v1beta1", "CronJob", "a", "test")]), [])
