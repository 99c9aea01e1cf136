from finding_test import AS_IS, Case, Cases, ReleaseTest
from releases import HOOK, POST, PRE, SUCCEEDED, WAVE, app, mounts, secret, thing
from support import notes


class Twin(Cases, ReleaseTest):
    CASES = [
        Case("warning", [secret("x"), secret("x", PRE)], [secret("x"), secret("y", PRE)], AS_IS)
    ]
    REMEDY_IS_THE_CORRECTION = True

    def test_twins_leave_the_ordinary_copy_at_the_earliest_wave(self):
        release = [thing("ConfigMap", "x", data={"copy": "ordinary"})]
        release += [thing("ConfigMap", "x", event, -3, SUCCEEDED) for event in (PRE, POST, "test")]
        result = self.expect(release, {"ConfigMap/x": -1003})["ConfigMap/x"]
        self.assertEqual(
            (result["data"], notes(result)),
            ({"copy": "ordinary"}, {WAVE: "-1003"}),
        )
        self.assertEqual(self.hook2wave(release).stdout.count("kind:"), 1)

    def test_twins_that_are_all_helpers_stay_temporary(self):
        release = [
            thing("Role", "x", event, policy=SUCCEEDED) for event in (PRE, POST, "pre-delete")
        ]
        self.assertEqual(
            notes(self.expect(release, {"Role/x": -1000})["Role/x"])[HOOK], "Sync,PreDelete"
        )

    def test_the_namespace_decides_what_is_a_twin(self):
        release = [secret("x"), secret("x", PRE, meta={"namespace": "demo"})]
        for namespace, copies in (("demo", 1), ("other", 2)):
            self.assertEqual(self.hook2wave(release, "-n", namespace).stdout.count("kind:"), copies)

    def test_of_two_hooks_the_one_that_helm_applies_last_stays(self):
        release = [thing("ConfigMap", "x", event, data={"of": event}) for event in (POST, PRE)]
        self.assertEqual(self.rewrite(release)["ConfigMap/x"]["data"], {"of": POST})

    def test_the_ordinary_one_may_move_as_its_hook_could(self):
        release = [secret("x", notes={WAVE: "1"}), secret("x", POST), app(pod=mounts("x"))]
        self.expect(release, {"Secret/x": 0})
