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

    def test_no_pointer_goes_into_a_list_without_a_merge_key(self):
        for make, has_remedy in [
            (lambda value: thing("Widget", "a", spec={"env": [{"token": value}]}), False),
            (lambda value: app(container={"args": [value]}), False),
            (lambda value: app(container=variable("A", value)), True),
        ]:
            (found,) = self.found([make("a")], *self.second_render([make("b")]))
            self.assertEqual(
                (bool(found["remedy"]), "merge key" in found["help"]), (has_remedy, not has_remedy)
            )
