from finding_test import Case, Cases, ReleaseTest
from releases import OPTIONS, POST, PRE, crd, thing
from support import notes


class MissingCrd(Cases, ReleaseTest):
    CASES = [Case("note", [thing("Widget", "a", POST)], [thing("Widget", "a", POST), crd()])]

    def test_only_a_post_hook_without_its_crd_skips_the_dry_run(self):
        widget = thing("Widget", "a", POST)
        self.assertEqual(
            notes(self.rewrite([widget])["Widget/a"])[OPTIONS], "SkipDryRunOnMissingResource=true"
        )
        for release in ([widget, crd()], [thing("Widget", "a", PRE)], [thing("Role", "a", POST)]):
            self.assertNotIn("SkipDryRun", self.hook2wave(release).stdout)
