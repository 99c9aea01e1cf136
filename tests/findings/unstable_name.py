from finding_test import ReleaseTest
from releases import app, secret


class UnstableName(ReleaseTest):
    RAISING = [app("a-1"), secret("x")]

    def test_both_names_are_reported(self):
        second = self.second_render([app("a-2"), secret("x")])
        self.assertEqual(self.severities(self.RAISING, *second), ["warning"] * 2)
        self.assertEqual(self.severities(self.RAISING, *self.second_render(self.RAISING)), [])
