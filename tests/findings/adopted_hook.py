from finding_test import Case, Cases, ReleaseTest
from releases import POST, PRE, SUCCEEDED, secret, thing


class AdoptedHook(Cases, ReleaseTest):
    CASES = [Case("note", [secret("x", POST)], [secret("x", POST, 0, SUCCEEDED)])]

    def test_names_are_quoted_in_the_commands(self):
        found = self.findings([thing("Role", "it's $HOME", PRE)], "-n", "demo")
        (remedy,) = (f["remedy"] for f in found if f["id"] == "adopted-hook")
        words = self.call("sh", "-c", "kubectl() { printf '%s|' \"$@\"; }; " + remedy).stdout
        self.assertEqual(
            words, "annotate|-n|demo|Role.rbac.authorization.k8s.io/it's $HOME|helm.sh/hook-|"
        )
