from finding_test import AS_IS, Case, Cases, ReleaseTest
from releases import POST, PRE, job


class RunsTooEarly(Cases, ReleaseTest):
    CASES = [
        Case("warning", [job("a", "post-install,pre-upgrade")], [job("a", f"{PRE},{POST}")], AS_IS)
    ]
