import yaml

from finding_test import ReleaseTest
from releases import app


class UnstableField(ReleaseTest):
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
