from finding_test import Case, Cases, ReleaseTest
from releases import HOOK, POST, PRE, job, rule


class UnknownEvent(Cases, ReleaseTest):
    CASES = [Case("warning", [job("a", "pre-install,preupgrade")], [job("a", "Pre-Install, test")])]

    def test_it_says_who_passes_over_what(self):
        for resource, said in [
            (job("a", "pre-install,preupgrade"), "skips it, but a sync applies it"),
            (job("a", "Pre-Install,preupgrade"), "skips it, but a sync applies it"),
            (job("a", "preupgrade", notes={HOOK: "Sync"}), "skips it, but a sync applies it"),
            (job("a", "preupgrade"), "neither Helm nor a sync"),
            (job("a", "preupgrade", notes={HOOK: ""}), "neither Helm nor a sync"),
            (job("a", notes={HOOK: "Sync,Presync"}), "Argo CD does not know"),
        ]:
            (found,) = self.found([resource])
            self.assertIn(said, found["message"])

    def test_it_is_said_once_of_a_job_that_runs_twice_and_never_if_a_rule_decides(self):
        release = [job("a", f"{PRE},{POST},preupgrade")]
        self.assertEqual(len(self.found(release)), 1)
        self.assertEqual(self.found(release, config=rule({}, hooks="keep")), [])
