"""`patches`, as far as its folder shows. tests/helm has Kustomize build it."""

from releases import HOOK, POST, PRE, WAVE, app, application, job, mounts, rule, secret
from support import Test, dump

RELEASE = [secret("x", PRE), job("a", f"{PRE},{POST}"), app()]


class Patches(Test):
    def patches(self, release, *args, **options):
        return self.hook2wave(release, "patches", "--output-dir", "out", *args, **options)

    def files(self):
        return {path.name: path.read_text() for path in (self.folder / "out").iterdir()}

    def test_it_holds_no_secret_and_does_not_change_with_one(self):
        self.patches(RELEASE)
        first = self.files()
        self.assertNotIn("hunter2", str(first))
        self.patches([RELEASE[0] | {"stringData": {"password": "other"}}, *RELEASE[1:]], "--check")

    def test_each_sign_of_a_password_keeps_an_argument_out(self):
        for start in ("--pass=", "--secret=", "--token=", "db://a@", "--name="):
            self.patches([job("a", f"{PRE},{POST}", container={"args": [start + "hunter2"]})])
            self.assertEqual("hunter2" in str(self.files()), start == "--name=", start)

    def test_edits_for_a_chart_stand_under_their_templates(self):
        parts = [("a", job("a", PRE)), ("a", job("b", PRE)), ("c", job("c", PRE))]
        text = "".join(f"---\n# Source: shop/{name}.yaml\n{dump([r])[4:]}" for name, r in parts)
        edits = self.hook2wave(text, "patches", "--for", "chart").stdout
        self.assertEqual(
            [line for line in edits.splitlines() if line.startswith("== ")],
            ["== shop/a.yaml", "== shop/c.yaml"],
        )
        self.assertEqual(edits.count("sync-wave"), 3)

    def test_a_secret_brings_no_warning(self):
        self.assertEqual(self.patches(RELEASE).stderr, "")

    def test_a_patch_tests_what_it_rests_on(self):
        self.patches(RELEASE, config=rule({"name": "app"}, labels={"a": "b"}))
        text = self.files()["kustomization.yaml"]
        self.assertIn('{op: test, path: "/spec", value: {', text)
        self.assertIn('{op: test, path: "/metadata/labels", value: null}', text)

    def test_a_chart_needs_no_edits_only_if_check_agrees(self):
        broken = [secret("x"), job("a", notes={HOOK: "PreSync"}, pod=mounts("x"))]
        for release, is_fine in (([app()], True), (broken, False)):
            done = self.hook2wave(release, "patches", "--for", "chart")
            self.assertEqual(
                ("needs no edits" in done.stdout, "[late-need]" in done.stdout),
                (is_fine, not is_fine),
            )
            self.assertEqual(done.stderr, "")

    def test_check_finds_each_difference_and_writes_nothing(self):
        self.patches(RELEASE, "--check", status=1)
        self.assertFalse((self.folder / "out").exists())
        self.patches(RELEASE)
        before = self.files()
        for release in (
            [*RELEASE, job("b", PRE)],
            RELEASE[::2],
            [RELEASE[0], job("a", PRE), app()],
        ):
            self.assertIn("out of date", self.patches(release, "--check", status=1).stderr)
        self.assertEqual(self.files(), before)

    def test_check_takes_a_checkout_with_crlf(self):
        self.patches(RELEASE)
        for name, text in self.files().items():
            (self.folder / "out" / name).write_bytes(text.replace("\n", "\r\n").encode())
        self.patches(RELEASE, "--check")

    def test_a_changed_on_change_job_is_stale(self):
        config = rule({"kind": "Job"}, run="on-change")
        self.patches([job("a", PRE)], config=config)
        self.patches(
            [job("a", PRE, container={"image": "app:2"})], "--check", config=config, status=1
        )

    def test_the_config_s_name_and_comments_play_no_part(self):
        rules = "rules: [{match: {kind: Deployment}, wave: 3}, {match: {name: a}, awaited: true}]"
        self.write("c.yaml", rules)
        self.patches(RELEASE, "-c", "c.yaml")
        self.write("c.yaml", f"# Ours.\n{rules}")
        self.patches(RELEASE, "-c", "./c.yaml", "--check")

    def test_a_hook_secret_that_looks_generated_is_refused(self):
        release = [secret("x", PRE) | {"stringData": {"k": "q7Rw2LxP9aTz4KmB8sVd"}}]
        self.refuses("unstable-secret", release, "patches", "--output-dir", "out")
        self.assertFalse((self.folder / "out").exists())
        self.patches(release, "--second-render", self.write("again.yaml", dump(release)))
        self.patches(release, config={"ignore": [{"finding": "unstable-secret"}]})
        own = self.write("app.yaml", dump([application()]))
        self.hook2wave(release, "application", own, "--output-file", own)
        self.patches(release, "--app", own)

    def test_what_kustomize_cannot_load_is_refused(self):
        for release, cause in [
            ([secret("x"), secret("x", PRE)], "rendered twice"),
            ([job(None, PRE, meta={"generateName": "a-"})], "without a name"),
            ("{kind: Secret, metadata: {name: x, labels: {a: b, a: b}}}", "this key twice"),
            ([secret("x"), secret("x", PRE, meta={"namespace": "a"})], "cannot tell"),
            ([], "no resources"),
        ]:
            self.refuses(cause, release, "patches", "--output-dir", "out")
        self.assertFalse((self.folder / "out").exists())

    def test_no_other_folder_is_replaced(self):
        self.write("out/kustomization.yaml", "mine")
        self.refuses("did not write this file", RELEASE, "patches", "--output-dir", "out")
        self.hook2wave(RELEASE, "--output-dir", "rendered", "--allow-secrets")
        self.refuses("holds a rendered app", RELEASE, "patches", "--output-dir", "rendered")

    def test_only_what_may_hold_a_password_is_left_out_of_a_test(self):
        for container, is_left_out in [
            ({"args": ["q7Xk2Lm9Pz", "hunter2"]}, True),
            ({"source": "password=hunter2"}, True),
            ({"env": [{"name": "A", "value": "hunter2"}]}, True),
            ({"image": "secret/hunter2"}, False),
            ({"args": [1, "hunter2"]}, False),
        ]:
            self.patches([job("a", f"{PRE},{POST}", container=container)])
            self.assertEqual("hunter2" not in str(self.files()), is_left_out, container)

    def test_a_job_s_spec_is_tested_only_where_a_copy_or_a_name_rests_on_it(self):
        for config, is_tested in ((None, False), (rule({}, run="on-change"), True)):
            self.patches([job("a", PRE)], config=config)
            self.assertEqual('path: "/spec"' in self.files()["kustomization.yaml"], is_tested)

    def chart_edits(self, release, **options):
        return self.hook2wave(release, "patches", "--for", "chart", **options).stdout

    def test_edits_for_a_chart_name_each_annotation_that_changes_and_no_other(self):
        given = {WAVE: "1", "changed": "a", "gone": "a"}
        wanted = {WAVE: "1", "changed": "b", "new": "{{ b", "gone": None}
        edits = self.chart_edits([app(notes=given)], config=rule({}, annotations=wanted))
        self.assertEqual(
            [
                line.strip()
                for line in edits.partition("In metadata.annotations:\n")[2].splitlines()
            ],
            ['changed: "b"', 'new: {{ "{{ b" | quote }}', "Remove the annotation gone"],
        )

    def test_edits_for_a_chart_turn_off_the_hook_of_what_becomes_ordinary_only(self):
        for resource, is_turned_off in (
            (secret("x", PRE, notes={"own": "a"}), True),
            (job("a", PRE), False),
        ):
            edits = self.chart_edits([resource])
            self.assertEqual("{{- if not $.Values.argocd }}" in edits, is_turned_off)
            self.assertEqual(edits.count("In metadata.annotations"), 1)
            self.assertNotRegex(edits, "Remove|own")
