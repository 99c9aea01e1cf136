from finding_test import Case, Cases, ReleaseTest
from releases import POST, job, rule


class SplitHook(Cases, ReleaseTest):
    CASES = [
        Case(
            "warning",
            [job("a", "post-install,pre-delete")],
            [job("a", POST)],
            config=rule({}, wave=1),
        )
    ]
