from finding_test import AS_IS, Case, Cases, ReleaseTest
from releases import PRE, binding


def bound(*hook, **group):
    return binding("a", "a", "a", *hook) | {"roleRef": {**group, "kind": "Role", "name": "a"}}


class EmptyRoleGroup(Cases, ReleaseTest):
    CASES = [
        Case("note", [bound(PRE, apiGroup="")], [binding("a", "a", "a", PRE)]),
        Case("note", [bound()], [bound(PRE)], AS_IS),
    ]

    def test_it_gets_what_the_api_server_would_store(self):
        for given in (bound(), bound(apiGroup=""), bound(apiGroup=None)):
            self.assertEqual(self.rewrite([given]), {"RoleBinding/a": binding("a", "a", "a")})
