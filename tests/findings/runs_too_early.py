from finding_test import AS_IS, Case, Cases, ReleaseTest, pasted
from releases import POST, PRE, app, job

EARLY = job("a", "post-install,pre-upgrade")


class RunsTooEarly(Cases, ReleaseTest):
    CASES = [Case("warning", [app(), EARLY], [job("a", f"{PRE},{POST}")], AS_IS)]

    def test_the_rewrite_is_not_offered_where_it_could_not_hold_the_job(self):
        (found,) = self.found([EARLY], *AS_IS)
        self.assertIn("the rewrite has to leave it so too", found["help"])
        self.assertEqual(self.found([EARLY], *AS_IS, config=pasted(None, found)), [])
