import yaml

from finding_test import ReleaseTest
from releases import app, thing, variable


class UnstableField(ReleaseTest):
    EXAMPLE = "a pod annotation with `randAlphaNum`, under `check --second-render`"

    RAISING = [app(notes={"example.com/sum": "aaa111"})]

    def test_the_field_is_named_and_its_values_are_not(self):
        second = self.second_render([app(notes={"example.com/sum": "bbb222"})])
        (found,) = self.found(self.RAISING, *second)
        (entry,) = yaml.safe_load(found["remedy"])["spec"]["ignoreDifferences"]
        self.assertEqual(found["severity"], "warning")
        self.assertEqual(entry["jsonPointers"], ["/metadata/annotations/example.com~1sum"])
        self.assertNotRegex(str(found), "aaa111|bbb222")

    def test_a_list_is_the_same_as_its_items(self):
        second = self.second_render([{"kind": "List", "items": self.RAISING}])
        self.assertEqual(self.found(self.RAISING, *second), [])

    def test_a_list_s_item_is_ignored_by_its_name(self):
        first, second = (app(container=variable('A"', value)) for value in "ab")
        (found,) = self.found([first], *self.second_render([second]))
        (entry,) = yaml.safe_load(found["remedy"])["spec"]["ignoreDifferences"]
        self.assertNotIn("jsonPointers", entry)
        self.assertEqual(
            entry["jqPathExpressions"],
            [
                '.spec.template.spec.containers[]? | select(.name == "main") | '
                '.env[]? | select(.name == "A\\"") | .value'
            ],
        )
        own = self.app(ignoreDifferences=[entry])
        self.assertEqual(self.found([first], *self.second_render([second]), *own), [])
        other = [app(container=variable("B", value)) for value in "ab"]
        self.assertTrue(self.found(other[:1], *self.second_render(other[1:]), *own))

    def test_no_pointer_goes_into_a_list_without_a_merge_key(self):
        for make, has_remedy in [
            (lambda value: thing("Widget", "a", spec={"env": [{"token": value}]}), False),
            (lambda value: thing("Widget", "a", spec=variable("A", value)), False),
            (lambda value: app(container={"env": [{"value": value}]}), False),
            (lambda value: app(container={"args": [value]}), False),
            (lambda value: app(container=variable(value, "1")), False),
            (lambda value: app(container={"env": variable("A", value)["env"] * 2}), False),
            (lambda value: app(container=variable("A", value)), True),
        ]:
            (found,) = self.found([make("a")], *self.second_render([make("b")]))
            self.assertEqual(
                (bool(found["remedy"]), "merge key" in found["help"]), (has_remedy, not has_remedy)
            )
