from finding_test import Case, Cases, ReleaseTest
from releases import POST, PRE, app, job, thing


class PostBlocked(Cases, ReleaseTest):
    CASES = [
        Case("warning", [app(spec={"paused": True}), job("a", POST)], [app(), job("a", POST)]),
        Case(
            "note", [thing("Ingress", "a"), job("a", POST)], [thing("Ingress", "a"), job("a", PRE)]
        ),
    ]
