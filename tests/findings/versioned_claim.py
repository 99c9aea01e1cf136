from finding_test import Case, Cases, ReleaseTest
from releases import thing


def stateful(**labels):
    return [
        thing("StatefulSet", "a", spec={"volumeClaimTemplates": [{"metadata": {"labels": labels}}]})
    ]


class VersionedClaim(Cases, ReleaseTest):
    CASES = [Case("warning", stateful(chart="db-1.2.3"), stateful(chart="db"))]
