from finding_test import Case, Cases, ReleaseTest
from releases import OPTIONS, POST, PRE, account, crd, custom, job, rights, thing
from support import notes


class MissingCrd(Cases, ReleaseTest):
    CASES = [Case("note", [thing("Widget", "a", POST)], [thing("Widget", "a", POST), crd()])]

    def test_only_a_post_hook_without_its_crd_skips_the_dry_run(self):
        widget = thing("Widget", "a", POST)
        self.assertEqual(self.having("SkipDryRunOnMissingResource=true", [widget]), {"Widget/a"})
        for release in ([widget, crd()], [thing("Widget", "a", PRE)], [thing("Role", "a", POST)]):
            self.assertNotIn("SkipDryRun", self.hook2wave(release).stdout)

    def test_a_package_may_bring_it(self):
        for package in (
            custom("operators.coreos.com/v1alpha1", "Subscription", "s"),
            custom("pkg.crossplane.io/v1", "Provider", "s"),
        ):
            beside = custom(package["apiVersion"], "Settings", "g")
            self.expect(
                [package, beside, thing("Widget", "a")], {"Widget/a": 1, "Settings/g": None}
            )
            self.assertEqual(
                self.having(
                    "SkipDryRunOnMissingResource=true", [package, beside, thing("Widget", "a")]
                ),
                {"Widget/a"},
            )
            self.expect([package, crd(), thing("Widget", "a")], {"Widget/a": None})

    def test_a_right_to_crds_is_a_sign_unless_it_is_an_admin_s(self):
        for resource, names in (
            ("customresourcedefinitions", {"Widget/w"}),
            ("*", set()),
            ("secrets", set()),
        ):
            release = [
                job("a", PRE, pod=account("a")),
                *rights("a", resource),
                thing("Widget", "w"),
            ]
            self.assertEqual(self.having("SkipDryRunOnMissingResource=true", release), names)
