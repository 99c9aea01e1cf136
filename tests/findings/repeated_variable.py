from finding_test import Case, Cases, ReleaseTest
from releases import OPTIONS, PRE, app, job


def listing(*names):
    return {"env": [{"name": name, "value": "hunter2"} for name in names]}


class RepeatedVariable(Cases, ReleaseTest):
    CASES = [
        Case("warning", [app(container=listing("A", "A"))], [app(container=listing("A", "B"))]),
        Case(
            "warning",
            [app(pod={"initContainers": [listing("A", "B", "A")]})],
            [app(container=listing("A"), pod={"initContainers": [listing("A")]})],
        ),
        Case(
            "note",
            [job("a", PRE, container=listing("A", "A"))],
            [job("a", "test", container=listing("A", "A"))],
        ),
    ]

    def test_server_side_apply_refuses_even_a_hook(self):
        applies = self.app(syncPolicy={"syncOptions": ["ServerSideApply=true"]})
        self.assertEqual(self.severities(self.CASES[2].raising, *applies), ["warning"])

    def test_client_side_apply_is_a_cure_for_a_hook_only(self):
        twice = {"container": listing("A", "A"), "notes": {OPTIONS: "ServerSideApply=false"}}
        self.assertEqual(self.severities([job("a", PRE, **twice)]), [])
        self.assertEqual(self.severities([app(**twice)]), ["warning"])

    def test_two_variables_without_a_name_are_not_the_same(self):
        self.assertEqual(self.found([app(container=listing("", ""))]), [])
