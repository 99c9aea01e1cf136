from finding_test import PULUMI, Case, Cases, ReleaseTest
from releases import PRE, SUCCEEDED, rule, thing


class PermanentHelper(Cases, ReleaseTest):
    CASES = [
        Case(
            "warning",
            [thing("ClusterRoleBinding", "a", PRE, 0, SUCCEEDED)],
            [thing("ClusterRoleBinding", "a", PRE)],
            PULUMI,
        )
    ]

    def test_cluster_wide_rights_are_named_apart_from_the_rest(self):
        helpers = [thing(kind, "a", PRE, 0, SUCCEEDED) for kind in ("ClusterRoleBinding", "Role")]
        rights, rest = self.found([*helpers, thing("ClusterRoleBinding", "b")], *PULUMI)
        self.assertRegex(rights["message"], "cluster-wide.*: ClusterRoleBinding/a$")
        self.assertRegex(rest["message"], "stay for good.*: Role/a$")

    def test_what_a_rule_converts_is_meant_to_stay(self):
        release, config = [thing("Role", "a", PRE, 0, SUCCEEDED)], rule({}, hooks="convert")
        self.assertEqual(self.found(release, *PULUMI, config=config), [])
