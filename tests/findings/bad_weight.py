from finding_test import Case, Cases, ReleaseTest
from releases import PRE, job


class BadWeight(Cases, ReleaseTest):
    CASES = [Case("warning", [job("a", PRE, "1.5")], [job("a", PRE, "+15")])]

    def test_a_test_hook_s_weight_does_not_matter(self):
        self.assertEqual(self.found([job("a", "test", "x")]), [])
