from finding_test import Case, Cases, ReleaseTest
from releases import app


def selecting(name="app", **labels):
    return [app(name, spec={"selector": {"matchLabels": labels}})]


class VersionedSelector(Cases, ReleaseTest):
    CASES = [
        Case("warning", selecting(chart="shop-1.4.2"), selecting(chart="shop", version="v1")),
        Case("warning", selecting(version="1.4"), selecting("app-1-4", version="1.4")),
        Case("warning", selecting(built="2026-03-14"), selecting(built="2026-13-14")),
        Case("warning", selecting(revision="4f2a91c"), selecting(revision="1")),
    ]
