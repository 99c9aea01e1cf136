from finding_test import Case, Cases, ReleaseTest
from releases import CLAIM, PRE, runner, secret, thing


class ImmutableField(Cases, ReleaseTest):
    CASES = [Case("note", [thing("PriorityClass", "a", PRE)], [thing("PriorityClass", "a")])]

    def test_only_what_holds_no_data_is_created_anew(self):
        release = [
            secret("once", "pre-install", immutable=True),
            secret("each", PRE, immutable=True),
        ]
        release += [
            runner("StatefulSet", "db", PRE),
            runner("Deployment", "web", PRE),
            thing(CLAIM, "c", PRE),
        ]
        self.assertEqual(self.having("Force=true", release), {"Secret/each", "Deployment/web"})

    def test_a_large_object_keeps_server_side_apply(self):
        release = [thing("ConfigMap", "a", PRE, immutable=True, data={"k": "x" * 300000})]
        self.assertEqual(self.having("Force=true", release), set())

    def test_a_secret_that_helm_keeps_is_never_deleted(self):
        kept = secret("x", PRE, immutable=True, notes={"helm.sh/resource-policy": "keep"})
        self.assertEqual(self.having("Force=true", [kept]), set())
