"""`hook2wave application`."""

import fcntl

import yaml

from releases import PRE, app, application, job, secret, thing, variable, webhook
from support import Test, dump, load

APPLICATION = """\
# The shop.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: shop}
spec:
  destination:
    namespace: demo   # ours
"""
SET = """\
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: shops}
spec:
  template:
    metadata: {name: '{{.cluster}}'}
    spec:
      destination: {namespace: '{{.namespace}}'}
      syncPolicy:
        syncOptions:
          - CreateNamespace=true
"""
SCALED = [
    app(spec={"replicas": 2}),
    thing("HorizontalPodAutoscaler", "a", spec={"scaleTargetRef": {"name": "app"}}),
]
REPLICAS = {
    "group": "apps",
    "kind": "Deployment",
    "name": "app",
    "jsonPointers": ["/spec/replicas"],
}
RESPECT = "RespectIgnoreDifferences=true"


class Application(Test):
    def merge(self, text, release, *args):
        """The result and what was said, having checked that a second run changes nothing."""
        done = self.hook2wave(release, "application", self.write("app.yaml", text), *args)
        again = self.hook2wave(release, "application", self.write("app.yaml", done.stdout), *args)
        self.assertEqual(again.stdout, done.stdout)
        self.assertNotRegex(again.stderr, "(?m)^added")
        return done.stdout, done.stderr

    def spec(self, *args):
        return yaml.safe_load(self.merge(*args)[0])["spec"]

    def test_templates_that_render_only_a_comment_change_nothing(self):
        blanks = "---\n# Source: a.yaml\n# off\n---\n# Source: b.yaml\n# off\n"
        self.assertEqual(
            self.spec(APPLICATION, blanks + dump(SCALED) + blanks), self.spec(APPLICATION, SCALED)
        )

    def test_it_only_adds(self):
        output, said = self.merge(APPLICATION, SCALED)
        self.assertTrue(output.startswith(APPLICATION))
        spec = yaml.safe_load(output)["spec"]
        self.assertEqual(
            (spec["ignoreDifferences"], spec["syncPolicy"]),
            ([REPLICAS], {"syncOptions": [RESPECT]}),
        )
        self.assertRegex(
            said, r"added ignoreDifferences for /spec/replicas.*Deployment/app.*\[owned-field\]"
        )

    def test_a_release_that_needs_nothing(self):
        self.assertEqual(self.merge(APPLICATION, [app()]), (APPLICATION, "nothing to add\n"))

    def test_a_set_s_template(self):
        spec = self.spec(SET, [*SCALED, thing("ConfigMap", "a", PRE), job("b", PRE)])["template"][
            "spec"
        ]
        self.assertEqual(spec["ignoreDifferences"], [REPLICAS])
        self.assertEqual(spec["syncPolicy"]["syncOptions"], ["CreateNamespace=true", RESPECT])

    def test_what_is_there_counts(self):
        for entry, is_enough in (
            ("{group: '*', kind: '*', jsonPointers: [/spec]}", True),
            (
                "{group: apps, kind: Deployment, namespace: demo, jsonPointers: [/spec/replicas]}",
                True,
            ),
            ("{group: apps, kind: Deployment, name: other, jsonPointers: [/spec/replicas]}", False),
            ("{kind: Deployment, jsonPointers: [/spec/replicas]}", False),
            ("{group: apps, kind: Deployment, jsonPointers: [/spec/rep]}", False),
        ):
            spec = self.spec(f"{APPLICATION}  ignoreDifferences: [{entry}]\n", SCALED)
            self.assertEqual(
                spec["ignoreDifferences"],
                [yaml.safe_load(entry)] + ([] if is_enough else [REPLICAS]),
            )

    def test_an_option_that_is_turned_off_stays_off(self):
        text = APPLICATION + "  syncPolicy: {syncOptions: [RespectIgnoreDifferences=false]}\n"
        output, said = self.merge(text, [webhook("a", ca="")])
        self.assertNotIn(RESPECT, output)
        self.assertIn("warning: the Application turns off", said)

    def differing(self, text, make):
        return self.merge(text, make("a"), "--second-render", self.write("b.yaml", dump(make("b"))))

    def test_an_entry_that_is_too_wide_is_named_and_not_added_to(self):
        def release(value):
            return [
                thing("Secret", "x", stringData={"k": value, "level": "info"}),
                app(container=variable("A", value)),
            ]

        by_index = "/spec/template/spec/containers/0/env/0/value"
        text = APPLICATION + (
            f"  syncPolicy: {{syncOptions: [{RESPECT}]}}\n  ignoreDifferences:\n"
            "    - {kind: Secret, jsonPointers: [/data, /stringData]}\n"
            f"    - {{group: apps, kind: Deployment, jsonPointers: [{by_index}]}}\n"
        )
        output, said = self.differing(text, release)
        self.assertEqual(output, text)
        self.assertRegex(said, "warning: .* /data for Secret/x, which also freezes")
        self.assertRegex(said, f"warning: .* {by_index} for Deployment/app, and another item")
        output, _ = self.differing(APPLICATION, release)
        self.assertEqual(self.differing(output, release)[1], "nothing to add\n")

    def test_a_value_with_settings_in_it_is_left_alone(self):
        output, said = self.differing(
            APPLICATION, lambda key: [thing("ConfigMap", "x", data={"c": f"level=info\nkey {key}"})]
        )
        self.assertEqual(output, APPLICATION)
        self.assertIn("not added, data.c mixes a random part with settings", said)

    def test_no_field_is_left_out(self):
        output, _ = self.differing(
            APPLICATION, lambda v: [thing("ConfigMap", "x", data={f"k{n}": v for n in range(250)})]
        )
        (entry,) = yaml.safe_load(output)["spec"]["ignoreDifferences"]
        self.assertEqual(len(entry["jsonPointers"]), 250)

    def test_a_file_that_another_run_is_editing_is_refused(self):
        own = self.write("app.yaml", APPLICATION)
        with own.open() as held:
            fcntl.flock(held, fcntl.LOCK_EX)
            self.refuses("another run", SCALED, "application", own, "--output-file", own)
        self.assertEqual(own.read_text(), APPLICATION)

    def test_a_secret_is_ignored_only_on_evidence(self):
        first, second = (
            [thing("Secret", "db", stringData={"password": p})]
            for p in ("q7Xk2Lm9Pz", "Zr4Tb8Wn1c")
        )
        output, said = self.merge(APPLICATION, first)
        self.assertEqual(output, APPLICATION)
        self.assertIn("--second-render", said)
        output, said = self.merge(
            APPLICATION, first, "--second-render", self.write("second.yaml", dump(second))
        )
        self.assertEqual(
            yaml.safe_load(output)["spec"]["ignoreDifferences"][0]["jsonPointers"],
            ["/data/password", "/stringData/password"],
        )
        self.assertNotIn("q7Xk", output + said)
        once = [secret("db", "pre-install")]
        self.assertIn("ignoreDifferences", self.spec(APPLICATION, once))
        self.assertNotIn(
            "ignoreDifferences",
            self.spec(APPLICATION, once, "--second-render", self.write("second.yaml", dump(once))),
        )

    def test_in_place(self):
        path = self.write("app.yaml", APPLICATION)
        self.assertEqual(
            self.hook2wave(SCALED, "application", path, "--output-file", path).stdout, ""
        )
        self.assertIn(RESPECT, path.read_text())

    def test_anything_else_is_refused(self):
        for text, cause in (
            (dump([app()]), "not an Application"),
            (APPLICATION.replace("argoproj.io", "app.k8s.io"), "not an Application"),
            (f"{APPLICATION}---\n{APPLICATION}", "name one with --release"),
            ("", "not an Application"),
            (
                APPLICATION + "  ignoreDifferences: {a: b}\n",
                "app.yaml:8:22: error: ignoreDifferences must be a list",
            ),
        ):
            self.refuses(cause, SCALED, "application", self.write("app.yaml", text))
        self.refuses("no resources", "", "application", self.write("app.yaml", APPLICATION))


class Editing(Test):
    def test_a_block_style_file_stays_in_block_style(self):
        path = self.write("app.yaml", dump([application()]))
        text = self.hook2wave(
            [secret("x", "pre-install", meta={"namespace": "demo"})], "application", path
        ).stdout
        self.assertNotRegex(text, r"[{\[]")
        self.assertIn(
            '    - group: ""\n      kind: Secret\n      name: x\n      namespace: demo\n', text
        )
        (found,) = (
            f
            for f in self.findings([secret("x", "pre-install", meta={"namespace": "demo"})])
            if f["id"] == "unstable-secret"
        )
        self.assertEqual(
            load(text)[0]["spec"]["ignoreDifferences"],
            load(found["remedy"])[0]["spec"]["ignoreDifferences"],
        )

    def test_of_several_the_one_that_is_named_is_edited(self):
        path = self.write("apps.yaml", dump([application("a"), app(), application("b")]))
        edited = load(self.hook2wave(SCALED, "application", path, "--release", "b").stdout)
        self.assertEqual(["ignoreDifferences" in r["spec"] for r in edited], [False, False, True])
        self.refuses("no Application in this file", SCALED, "application", path, "--release", "c")
