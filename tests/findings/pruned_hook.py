from finding_test import Case, Cases, ReleaseTest
from releases import ARGO, CLAIM, HOOK, OPTIONS, PRE, SUCCEEDED, job, rule, secret, thing
from support import notes


class PrunedHook(Cases, ReleaseTest):
    CASES = [Case("note", [secret("x", PRE)], [secret("x")])]

    def test_no_kind_is_pruned_or_keeps_the_app_out_of_sync(self):
        for kind in ("Secret", CLAIM, "Namespace", "ConfigMap", "StatefulSet", "Widget"):
            (result,) = self.rewrite([thing(kind, "x", PRE)]).values()
            self.assertEqual(notes(result)[OPTIONS].split(",")[-1], "Prune=false")
            self.assertEqual(notes(result)[ARGO + "compare-options"], "IgnoreExtraneous")

    def test_what_a_rule_converts_is_kept_if_it_stayed_as_a_hook(self):
        release = [
            thing("StatefulSet", "argo", notes={HOOK: "PreSync"}),
            job("stays", PRE),
            job("goes", PRE, 0, SUCCEEDED),
            thing("Role", "goes", PRE, 0, SUCCEEDED),
        ]
        self.assertEqual(
            self.having("Prune=false", release, config=rule({}, hooks="convert")),
            {"StatefulSet/argo", "Job/stays"},
        )

    def test_what_a_rule_strips_is_kept_only_if_it_holds_data(self):
        release = [thing(kind, "x", PRE) for kind in ("Secret", CLAIM, "Namespace", "ConfigMap")]
        self.assertEqual(
            self.having("Prune=false", release, config=rule({}, hooks="strip")),
            {"Secret/x", f"{CLAIM}/x", "Namespace/x"},
        )

    def test_earlier_runs_of_a_job_are_still_pruned(self):
        config = rule({}, run="on-change")
        self.assertEqual(self.having("Prune=false", [job("a", PRE)], config=config), set())

    def test_a_rule_can_take_it_off(self):
        for value in ("Prune=true", None):
            config = rule({}, annotations={OPTIONS: value})
            (result,) = self.rewrite([secret("x", PRE)], config=config).values()
            self.assertEqual(notes(result).get(OPTIONS), value)
            self.assertNotIn(ARGO + "compare-options", notes(result))

    def test_the_chart_s_own_word_stands(self):
        self.assertEqual(self.found([secret("x", PRE, notes={OPTIONS: "Prune=confirm"})]), [])
