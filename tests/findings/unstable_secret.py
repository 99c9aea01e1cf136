import yaml

from finding_test import Case, Cases, ReleaseTest
from releases import PRE, app, secret, thing


class UnstableSecret(Cases, ReleaseTest):
    CASES = [
        Case("warning", [secret("x", "pre-install")], [thing("Secret", "x", "pre-install")]),
        Case("note", [secret("x", PRE)], [secret("x")]),
    ]

    def test_a_second_render_makes_it_a_fact_and_shows_no_value(self):
        changed = {**secret("x", PRE), "stringData": {"password": "hunter3"}}
        (found,) = self.found([secret("x", PRE)], *self.second_render([changed]))
        (entry,) = yaml.safe_load(found["remedy"])["spec"]["ignoreDifferences"]
        self.assertEqual(found["severity"], "warning")
        self.assertEqual(entry["jsonPointers"], ["/data", "/stringData"])
        self.assertNotIn("hunter", str(found))

    def test_equal_renders_withdraw_the_guess(self):
        release = [secret("x", "pre-install"), app()]
        self.assertEqual(self.found(release, *self.second_render(release)), [])

    def test_data_counts_in_either_field(self):
        for data, severities in (({"k": "dg=="}, ["warning"]), ({}, [])):
            self.assertEqual(
                self.severities([thing("Secret", "x", "pre-install", data=data)]), severities
            )
