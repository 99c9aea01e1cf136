from finding_test import Case, Cases, ReleaseTest
from releases import HOOK, thing


def stateful(**labels):
    return [
        thing("StatefulSet", "a", spec={"volumeClaimTemplates": [{"metadata": {"labels": labels}}]})
    ]


class VersionedClaim(Cases, ReleaseTest):
    CASES = [Case("warning", stateful(chart="db-1.2.3"), stateful(chart="db"))]

    def test_a_hook_is_made_anew_anyway(self):
        (hook,) = stateful(chart="db-1.2.3")
        hook["metadata"]["annotations"] = {HOOK: "Sync"}
        self.assertEqual(self.found([hook]), [])
