from finding_test import ANY, Case, Cases, ReleaseTest
from releases import POST, job, script

MINT = "kubectl create secret generic key --from-literal=k=$RANDOM"


class InstallTaskReruns(Cases, ReleaseTest):
    CASES = [
        Case(
            "warning",
            [job("a", "post-install", container=script(MINT))],
            [job("a", POST, container=script(MINT))],
            ANY,
        ),
        Case("note", [job("a", "post-install")], [job("a", "post-upgrade")], ANY),
    ]
