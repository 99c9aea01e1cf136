from finding_test import Case, Cases, ReleaseTest
from releases import POST, PRE, app, job, rule


class WaveAmongHooks(Cases, ReleaseTest):
    CASES = [
        Case(
            "note",
            [app(), job("a", PRE)],
            [app(), job("a", POST)],
            config=rule({"kind": "Deployment"}, wave=-1),
        )
    ]
