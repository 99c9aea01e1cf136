from finding_test import Case, Cases, ReleaseTest
from releases import HOOK, OPTIONS, app


def selecting(name="app", **labels):
    return [app(name, spec={"selector": {"matchLabels": labels}})]


class VersionedSelector(Cases, ReleaseTest):
    CASES = [
        Case("warning", selecting(chart="shop-1.4.2"), selecting(chart="shop", version="v1")),
        Case("warning", selecting(version="1.4"), selecting("app-1-4", version="1.4")),
        Case("warning", selecting(built="2026-03-14"), selecting(built="2026-13-14")),
        Case("warning", selecting(revision="4f2a91c"), selecting(revision="1")),
    ]

    def test_what_is_made_anew_anyway_may_change_its_selector(self):
        for annotations in ({HOOK: "Sync"}, {OPTIONS: "Force=true"}):
            (workload,) = selecting(chart="shop-1.4.2")
            workload["metadata"]["annotations"] = annotations
            self.assertEqual(self.found([workload]), [])
