from finding_test import Case, Cases, ReleaseTest
from releases import POST, PRE, WAVE, app, job, rule, secret


class LargeWeight(Cases, ReleaseTest):
    CASES = [Case("note", [job("a", PRE, 1000)], [job("a", PRE, 999)])]

    def test_the_offset_grows_only_when_it_must(self):
        self.expect([job("a", PRE, 999), job("b", POST, -999)], {"Job/a": -1, "Job/b": 1})
        self.expect([job("a", PRE, 1000), job("b", POST)], {"Job/a": -9000, "Job/b": 10000})
        self.expect([app(notes={WAVE: "10000"}), job("b", POST)], {"Job/b": 100000})
        self.expect(
            [app(), job("a", PRE)], {"Job/a": -1000}, config=rule({"name": "app"}, wave=-5000)
        )

    def test_ordinary_waves_count_on_both_sides(self):
        self.expect([secret("x", notes={WAVE: "-1000"}), job("a", PRE)], {"Job/a": -10000})
        self.expect([secret("x", notes={WAVE: "999"}), job("a", POST, -1)], {"Job/a": 9999})

    def test_a_huge_weight_keeps_its_side(self):
        self.assertLess(self.waves([job("a", PRE, -9 * 10**18)], "Job/a")[0], 0)

    def test_the_offset_is_final_before_a_wave_is_copied(self):
        self.expect([secret("x"), secret("x", PRE), job("a", PRE, 1000)], {"Secret/x": -10000})

    def test_a_post_hook_may_not_reach_wave_0(self):
        self.expect([job("a", POST, -1000)], {"Job/a": 9000})
