"""`ignore` in a config."""

from finding_test import ReleaseTest
from releases import CLAIM, HOOK, POST, PRE, app, claims, init, job, mounts, secret, thing


class Ignore(ReleaseTest):
    def test_it_turns_each_correction_off(self):
        claim = thing(CLAIM, "x", PRE)
        pinning = job("a", pod=mounts("x"), notes={HOOK: "PreSync"})
        check = job("a", "pre-upgrade", pod=mounts("x"))
        for finding, release, waves in [
            ("late-need", [secret("x"), job("a", PRE, pod=mounts("x"))], {"Secret/x": None}),
            ("awaited-job", [app(pod=init("a")), job("a", POST)], {"Job/a": 1000}),
            ("upgrade-only-task", [secret("x"), check], {"Job/a": -1000}),
            ("early-claim", [claim, app(pod=claims("x"))], {f"{CLAIM}/x": -1000}),
            ("pinned-need", [secret("x", PRE), pinning], {"Secret/x": -1000}),
            ("large-weight", [job("a", PRE, 2000)], {"Job/a": 1000}),
        ]:
            with self.subTest(finding):
                self.expect(release, waves, config={"ignore": [{"finding": finding}]})

    def test_it_takes_a_list(self):
        config = {"ignore": [{"finding": ["twin", "missing-crd"]}]}
        output = self.hook2wave(
            [thing("Widget", "x"), thing("Widget", "x", POST)], config=config
        ).stdout
        self.assertEqual((output.count("kind:"), "SkipDryRun" in output), (2, False))

    def test_naming_either_resource_will_do(self):
        release = [secret("x"), job("a", PRE, pod=mounts("x"))]
        for name in "xa":
            config = {"ignore": [{"finding": "late-need", "match": {"name": name}}]}
            self.expect(release, {"Secret/x": None}, config=config)

    def test_a_remedy_names_only_its_own_resource(self):
        release = [job(name, PRE, "high") for name in ("a*", "ab", "a[b]", "a?")]
        raised = [f for f in self.findings(release) if f["id"] == "bad-weight"]
        self.assertEqual(len(raised), len(release))
        for found in raised:
            left = [
                f for f in self.findings(release, config=found["remedy"]) if f["id"] == found["id"]
            ]
            self.assertEqual(
                {f["name"] for f in left}, {"a*", "ab", "a[b]", "a?"} - {found["name"]}
            )

    def test_an_entry_hides_nothing_that_it_does_not_match(self):
        selections = [
            {"match": {key: "x*"}}
            for key in ("group", "kind", "name", "namespace", "event", "chart", "template")
        ]
        selections += [{"match": {key: {"x": "y"}}} for key in ("labels", "annotations")]
        for selection in [*selections, {"except": {"name": "a"}}]:
            config = {"ignore": [{"finding": "bad-weight", **selection}]}
            found = self.findings([job("a", PRE, "high")], config=config)
            self.assertIn("bad-weight", [f["id"] for f in found], selection)
