from finding_test import AS_IS, Case, Cases, ReleaseTest
from releases import ARGO, OPTIONS, PRE, job, secret
from support import notes

KEEP = {"helm.sh/resource-policy": "keep"}


class KeptResource(Cases, ReleaseTest):
    CASES = [
        Case("note", [secret("x", notes=KEEP)], [secret("x")]),
        Case(
            "note",
            [secret("x", notes=KEEP)],
            [secret("x", notes={**KEEP, OPTIONS: "Prune=confirm"})],
            AS_IS,
        ),
    ]

    def test_keep_is_read_as_helm_reads_it(self):
        release = [secret("x", notes={"helm.sh/resource-policy": " Keep"}), secret("y")]
        self.assertEqual(self.having("Prune=false", release), {"Secret/x"})

    def test_a_leftover_does_not_keep_the_app_out_of_sync(self):
        (result,) = self.rewrite([secret("x", notes=KEEP)]).values()
        self.assertEqual(notes(result)[ARGO + "compare-options"], "IgnoreExtraneous")

    def test_a_hook_is_never_pruned_anyway(self):
        self.assertEqual(self.found([job("a", PRE, notes=KEEP)]), [])
