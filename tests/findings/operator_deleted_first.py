from finding_test import Case, Cases, ReleaseTest
from releases import POST, app, crd, thing


class OperatorDeletedFirst(Cases, ReleaseTest):
    CASES = [
        Case(
            "note", [crd(), app(), thing("Widget", "a")], [crd(), app(), thing("Widget", "a", POST)]
        )
    ]
