from finding_test import Case, Cases, ReleaseTest
from releases import HOOK, POST, PRE, WAVE, app, job, rule, secret


class WaveAmongHooks(Cases, ReleaseTest):
    CASES = [
        Case(
            "note",
            [app(), job("a", PRE)],
            [app(), job("a", POST)],
            config=rule({"kind": "Deployment"}, wave=-1),
        )
    ]

    def test_only_a_wave_near_zero_on_the_hook_s_side_is_meant_so(self):
        for hook, near in ((PRE, (-500, -1)), (POST, (1, 500))):
            for wave in (-501, -500, -1, 0, 1, 500, 501):
                config = rule({"kind": "Deployment"}, wave=wave)
                found = self.found([app(), job("a", hook)], config=config)
                self.assertEqual(bool(found), wave in near, (hook, wave))

    def test_only_a_rule_s_wave_beside_a_helm_hook_s_own_is_in_doubt(self):
        config = rule({"kind": "Deployment"}, wave=-1)
        early = {HOOK: "Sync", WAVE: "-5"}
        self.assertEqual(self.found([app(notes={WAVE: "-1"}), job("a", PRE)]), [])
        self.assertEqual(self.found([app(), job("a", notes=early)], config=config), [])
        self.assertEqual(self.found([app(), secret("a", PRE)], config=config), [])
