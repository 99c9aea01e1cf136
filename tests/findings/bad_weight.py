from finding_test import Case, Cases, ReleaseTest
from releases import PRE, WAVE, job


class BadWeight(Cases, ReleaseTest):
    CASES = [Case("warning", [job("a", PRE, "1.5")], [job("a", PRE, "+15")])]

    def test_a_test_hook_s_weight_does_not_matter(self):
        self.assertEqual(self.found([job("a", "test", "x")]), [])

    def test_a_weight_beyond_the_largest(self):
        for sign in ("", "-"):
            (found,) = self.found([job("a", PRE, f"{sign}{10**16}")])
            largest = int(found["message"].rpartition(" ")[2])
            self.assertEqual(self.found([job("a", PRE, largest)]), [])
            self.assertTrue(self.found([job("a", PRE, largest + int(f"{sign}1"))]))

    def test_a_weight_counts_only_on_a_hook_without_a_wave(self):
        self.assertEqual(self.found([job("a", None, "x")]), [])
        self.assertEqual(self.found([job("a", PRE, "x", notes={WAVE: "1"})]), [])
