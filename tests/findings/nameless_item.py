from finding_test import AS_IS, Case, Cases, ReleaseTest
from releases import PRE, app, job, thing


def pulls(*items):
    return {"imagePullSecrets": list(items)}


class NamelessItem(Cases, ReleaseTest):
    CASES = [
        Case("warning", [app(pod=pulls({"name": None}))], [app(pod=pulls({"name": "a"}))], AS_IS),
        Case("note", [job("a", pod=pulls({}))], [job("a", PRE, pod=pulls({}))]),
    ]

    def test_the_named_items_stay(self):
        a, b = {"name": "a"}, {"name": "b"}
        for nameless in ({"name": None}, {"name": ""}, {}, None):
            (result,) = self.rewrite([app(pod=pulls(nameless, a, nameless, b, nameless))]).values()
            self.assertEqual(result, app(pod=pulls(a, b)))

    def test_an_account_s_secrets(self):
        (result,) = self.rewrite([thing("ServiceAccount", "a", secrets=[{"name": ""}])]).values()
        self.assertFalse(result["secrets"])
