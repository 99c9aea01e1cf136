from finding_test import Case, Cases, ReleaseTest
from releases import POST, PRE, app, init, job, rule, secret, wave_of


class SameWeightTasks(Cases, ReleaseTest):
    CASES = [
        Case(
            "note",
            [job("a", PRE), job("b", PRE)],
            [job("a", "pre-install"), job("b", "pre-upgrade")],
        ),
        Case(
            "note",
            [app(pod=init("b")), job("a", POST, 1), job("b", POST, 2)],
            [app(pod=init("a")), job("a", POST, 1), job("b", POST, 2)],
        ),
    ]

    def test_tasks_of_one_weight_take_the_free_waves_after_it(self):
        release = [job(name, PRE) for name in "cab"]
        self.assertEqual(self.waves(release, "Job/a", "Job/b", "Job/c"), [-1000, -999, -998])
        self.assertEqual(
            self.waves([*release, secret("x", PRE, 2)], "Job/b", "Job/c"), [-999, -999]
        )

    def test_a_task_between_them_for_another_operation_hides_nothing(self):
        release = [
            job("a", "pre-install"),
            job("b", "pre-upgrade"),
            job("c", "pre-install"),
            secret("x", PRE, 1),
        ]
        self.assertEqual(self.severities(release), ["note"])

    def test_a_rule_s_wave_stays(self):
        result = self.rewrite([job("a", PRE), job("b", PRE)], config=rule({}, wave=-5))
        self.assertEqual([wave_of(r) for r in result.values()], [-5, -5])

    def test_hooks_of_different_weights_keep_their_waves(self):
        self.expect(
            [job("a", PRE), job("b", POST), job("c", POST, 5)], {"Job/b": 1000, "Job/c": 1005}
        )

    def test_jobs_of_two_weights_or_two_groups_follow_only_their_own(self):
        release = [job("a", PRE), job("b", PRE, 5), job("c", POST), job("d", POST)]
        self.expect(release, {"Job/a": -1000, "Job/b": -995, "Job/c": 1000, "Job/d": 1001})

    def test_a_job_follows_the_later_of_its_two_events_predecessors(self):
        for early, late in (("pre-install", "pre-upgrade"), ("pre-upgrade", "pre-install")):
            release = [job("a", early), job("b", late), job("c", late), job("d", PRE)]
            self.expect(release, {"Job/a": -1000, "Job/c": -999, "Job/d": -998})

    def test_a_rule_that_puts_two_weights_in_one_wave_is_told_to_use_another(self):
        release = [job("a", PRE), job("b", PRE, 5)]
        for name, wave in (("a", -995), ("b", -1000)):
            (found,) = self.found(release, config=rule({"name": name}, wave=wave))
            self.assertIn("starts together", found["message"])
            self.assertIn(f"wave: {wave + 1}", found["remedy"])
