from finding_test import Case, Cases, ReleaseTest
from releases import CLAIM, HOOK, POST, PRE, app, claims, job, thing


class PostBlocked(Cases, ReleaseTest):
    CASES = [
        Case("warning", [app(spec={"paused": True}), job("a", POST)], [app(), job("a", POST)]),
        Case(
            "note", [thing("Ingress", "a"), job("a", POST)], [thing("Ingress", "a"), job("a", PRE)]
        ),
    ]

    def test_a_claim_that_no_pod_mounts_goes_by_its_class(self):
        claim = thing(CLAIM, "c", spec={"storageClassName": "s"})
        for others, severities in [
            ([thing("StorageClass", "s", volumeBindingMode="WaitForFirstConsumer")], ["warning"]),
            ([thing("StorageClass", "s")], []),
            ([], ["note"]),
            ([app(pod=claims("c"))], []),
        ]:
            self.assertEqual(self.severities([claim, job("a", POST), *others]), severities)

    def test_only_what_a_sync_applies_before_a_helm_post_hook_is_in_its_way(self):
        ingress = thing("Ingress", "a")
        for release in (
            [thing("Ingress", "a", "test"), job("a", POST)],
            [thing("Ingress", "a", POST), job("a", POST)],
            [ingress, job("a", notes={HOOK: "PostSync"})],
        ):
            self.assertEqual(self.found(release), [])
