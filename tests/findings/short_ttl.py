from finding_test import AS_IS, Case, Cases, ReleaseTest
from releases import POST, job


def ttl(seconds):
    return [job("a", POST, spec={"ttlSecondsAfterFinished": seconds})]


class ShortTtl(Cases, ReleaseTest):
    CASES = [
        Case("note", ttl(59), ttl(60)),
        Case("warning", ttl(0), ttl(60), AS_IS),
    ]

    def test_it_breaks_an_app_only_under_an_argo_cd_without_hook_finalizers(self):
        for argocd, consequences in [
            ({}, [None]),
            ({"version": "2.13"}, ["broken"]),
            ({"version": "3.0"}, []),
        ]:
            found = self.findings(ttl(0), *AS_IS, config={"argocd": argocd})
            self.assertEqual([f["consequence"] for f in found], consequences)
