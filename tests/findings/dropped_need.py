from finding_test import Case, Cases, ReleaseTest
from releases import PRE, account, app, binding, job, mounts, rule, secret, thing

NEEDY = job("a", PRE, pod=mounts("x"))


class DroppedNeed(Cases, ReleaseTest):
    CASES = [
        Case(
            "error",
            [secret("x"), NEEDY],
            [secret("x"), thing("SealedSecret", "x"), NEEDY],
            config=rule({"kind": "Secret"}, hooks="drop"),
        )
    ]

    def test_it_is_an_error_for_a_job_only(self):
        release = [secret("x"), NEEDY, app(pod=mounts("x"))]
        found = self.found(release, config=rule({"name": "x"}, hooks="drop"))
        self.assertEqual(
            {f["kind"]: f["severity"] for f in found}, {"Job": "error", "Deployment": "warning"}
        )

    def test_a_binding_is_missed_although_another_remains(self):
        release = [binding("x", "z", "x"), binding("w", "z", "w"), job("a", PRE, pod=account("z"))]
        self.assertEqual(
            self.severities(release, config=rule({"name": "x"}, hooks="drop")), ["error"]
        )

    def test_a_test_hook_is_not_missed(self):
        config = rule({"name": "x"}, hooks="drop")
        self.assertEqual(self.severities([secret("x", "test"), NEEDY], config=config), [])
