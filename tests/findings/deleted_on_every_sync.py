from finding_test import AS_IS, Case, Cases, ReleaseTest
from releases import PRE, SUCCEEDED, rule, secret


class DeletedOnEverySync(Cases, ReleaseTest):
    CASES = [Case("warning", [secret("x", PRE)], [secret("x", PRE, 0, SUCCEEDED)], AS_IS)]

    def test_it_is_a_note_if_a_rule_chose_it(self):
        self.assertEqual(
            self.severities([secret("x", PRE)], config=rule({}, hooks="keep")), ["note"]
        )
