from finding_test import Case, Cases, ReleaseTest
from releases import PRE, job, mounts, secret


class UpgradeOnlyTask(Cases, ReleaseTest):
    CASES = [
        Case(
            "warning",
            [secret("x"), job("a", "pre-upgrade", pod=mounts("x"))],
            [secret("x", PRE), job("a", "pre-upgrade", pod=mounts("x"))],
        )
    ]

    UPGRADE = [
        secret("x"),
        job("early", "pre-upgrade", 1),
        job("check", "pre-upgrade", 2, pod=mounts("x")),
        job("later", "pre-upgrade", 3),
        job("both", PRE, 4),
    ]

    def test_an_upgrade_check_waits_for_the_install(self):
        waves = {"Job/early": -999, "Job/check": 0, "Job/later": 0, "Job/both": -996}
        self.expect(self.UPGRADE, {**waves, "Secret/x": None})

    def test_an_upgrade_check_gates_a_known_upgrade(self):
        self.expect(self.UPGRADE, {"Job/check": -998, "Secret/x": None}, "--operation", "upgrade")

    def test_a_hook_that_does_not_run_stays_early(self):
        self.expect([*self.UPGRADE, secret("z", "pre-upgrade", 3)], {"Secret/z": -997})
