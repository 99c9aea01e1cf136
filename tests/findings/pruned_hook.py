from finding_test import Case, Cases, ReleaseTest
from releases import ARGO, CLAIM, OPTIONS, PRE, app, claims, job, mounts, secret, thing
from support import notes


class PrunedHook(Cases, ReleaseTest):
    CASES = [Case("note", [secret("x", PRE)], [thing("ConfigMap", "x", PRE), secret("y")])]

    def test_it_is_never_pruned_and_never_keeps_the_app_out_of_sync(self):
        result = self.rewrite(
            [
                secret("x", PRE),
                thing(CLAIM, "x", PRE),
                job("a", PRE, pod=claims("x")),
                app(pod=mounts("x")),
            ]
        )
        for name in ("Secret/x", f"{CLAIM}/x"):
            self.assertEqual(notes(result[name])[OPTIONS], "Prune=false")
            self.assertEqual(notes(result[name])[ARGO + "compare-options"], "IgnoreExtraneous")

    def test_the_chart_s_own_word_stands(self):
        self.assertEqual(self.found([secret("x", PRE, notes={OPTIONS: "Prune=confirm"})]), [])
