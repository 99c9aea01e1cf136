"""Input as Helm and editors really write it, and output to where people really send it."""

import json
import os
import subprocess
import time

from releases import OPTIONS, PRE, app, crd, job, thing
from support import PROGRAM, Test, by_name, dump, load, notes

HOOK = dump([thing("ConfigMap", "a", PRE)])


class Reading(Test):
    def setUp(self):
        super().setUp()
        self.clean = self.hook2wave(HOOK).stdout

    def test_helm_s_progress_is_dropped(self):
        progress = """\
Hang tight while we grab the latest from your chart repositories...
...Successfully got an update from the "a" chart repository
Update Complete. ⎈Happy Helming!⎈
Saving 1 charts
Downloading db from repo oci://example.com
Pulled: example.com/db:1
Digest: sha256:0
Deleting outdated charts
"""
        for args in ([], ["--stream"]):
            self.assertNotIn("Saving", self.hook2wave(progress + HOOK, *args).stdout)
        self.assertEqual(self.hook2wave(progress + HOOK).stdout, self.clean)

    def test_what_counts_as_a_resource(self):
        for text in (
            "apiVersion: v1",
            "metadata: {}",
            "{apiVersion: v1, kind: ''}",
            "{apiVersion: v1, kind: 1}",
        ):
            self.refuses("has no kind", f"{HOOK}---\n{text}")
        for text, is_stray in (
            ("{}", False),
            ("null", False),
            ("[]", True),
            ("a: b", True),
            ("{kind: List, items: null}", False),
        ):
            self.assertEqual(bool(self.hook2wave(f"{HOOK}---\n{text}").stderr), is_stray, text)

    def test_an_item_takes_its_kind_only_from_a_list_that_names_one(self):
        for kind, item in (
            ("List", "{metadata: {}}"),
            ("SecretList", "{}"),
            ("SecretList", "{apiVersion: v1, metadata: {}}"),
        ):
            self.refuses("has no kind", f"{{apiVersion: v1, kind: {kind}, items: [{item}]}}")

    def test_a_lone_carriage_return_ends_a_line(self):
        done = self.hook2wave(HOOK.replace("\n", "\r").encode() + b"#")
        self.assertEqual(done.stdout.decode(), self.clean + "#")

    def test_a_byte_order_mark_after_helm_s_comment(self):
        comment = "---\n# Source: a/templates/a.yaml\n"
        self.assertEqual(
            self.hook2wave(f"{comment}\ufeff{HOOK[4:]}").stdout, comment + self.clean[4:]
        )

    def test_a_line_separator_as_toyaml_writes_it(self):
        def name(value):
            text = dump([job("a", PRE)]) + f"  note: {value}\n"
            return list(self.rewrite(text, config="rules: [{match: {}, run: on-change}]"))

        self.assertEqual(name("|\n    x\u2028    y"), name('"x\\Ly\\n"'))
        self.refuses("invisible", HOOK + "data:\n  a: |\n    x\u2028y\n")

    def test_a_question_mark_in_brackets(self):
        self.assertEqual(self.hook2wave(HOOK + "x: [?b]\n").stdout, self.clean + "x: [?b]\n")

    def test_a_typed_list(self):
        items = [{"metadata": thing("ConfigMap", "a", PRE)["metadata"]}]
        self.hook2wave(
            json.dumps({"apiVersion": "v1", "kind": "ConfigMapList", "items": items}),
            "--output-dir",
            "out",
        )
        self.assertEqual(load((self.folder / "out/configmap_a.yaml").read_text()), load(self.clean))

    def test_a_long_sequence_is_within_the_limit(self):
        self.hook2wave("kind: A\nlist:\n" + "- 1\n" * 1600000, stdout=subprocess.DEVNULL)


class Schemas(Test):
    def definition(self, schema):
        return (
            dump([crd()])
            + "  versions:\n  - schema:\n      openAPIV3Schema:\n"
            + "".join(f"        {line}\n" for line in schema.splitlines())
        )

    def test_malformed_ones_are_refused(self):
        for schema in (
            "a: b: c",
            "a: 1\n- b",
            "a:\n    b: 1\n  c: 2",
            "a: 'b",
            "a: b\nc",
            "a: [b",
            "a: *b",
            'a: "b" c',
            "- a\nb: c",
        ):
            self.refuses("<stdin>:", self.definition("type: object\n" + schema))

    def test_their_size_still_counts(self):
        for count, is_large in ((9000, False), (11000, False), (13000, True), (30000, True)):
            schema = "properties:\n" + "".join(f"  k{i:05}:\n    type: a\n" for i in range(count))
            (result,) = by_name(self.hook2wave(self.definition(schema)).stdout).values()
            self.assertEqual(OPTIONS in notes(result), is_large, count)


class Writing(Test):
    def test_standard_output_by_name_is_appended_to(self):
        log = self.write("log", "before\n")
        with log.open("a") as appended:
            self.hook2wave([app()], "--output-file", "/dev/stdout", stdout=appended)
        self.assertEqual(log.read_text(), "before\n" + dump([app()]))

    def test_a_link_to_a_new_file_stays_a_link(self):
        (self.folder / "link").symlink_to("tmp/new.yaml")
        self.hook2wave([app()], "--output-file", "link")
        self.assertEqual(
            ((self.folder / "link").is_symlink(), (self.temp / "new.yaml").read_text()),
            (True, dump([app()])),
        )

    def test_non_blocking_pipes(self):
        text = dump([thing("ConfigMap", "a", data={"k": "x" * 200000})]).encode()
        (child_in, to_child), (from_child, child_out) = os.pipe(), os.pipe()
        os.set_blocking(child_in, False)
        os.set_blocking(child_out, False)
        with subprocess.Popen(
            [PROGRAM], stdin=child_in, stdout=child_out, cwd=self.folder
        ) as child:
            os.close(child_in)
            os.close(child_out)
            time.sleep(0.1)
            with open(to_child, "wb") as pipe:
                pipe.write(text)
            time.sleep(0.1)
            with open(from_child, "rb") as pipe:
                self.assertEqual(pipe.read(), text)
        self.assertEqual(child.returncode, 0)


class Folders(Test):
    def test_a_link_to_a_folder_is_followed_once(self):
        self.write("in/a.yaml", dump([app("a")]))
        elsewhere = self.write("elsewhere/b.yaml", dump([app("b")])).parent
        for name, target in (("link", elsewhere), ("again", elsewhere), ("circle", "../in")):
            (self.folder / "in" / name).symlink_to(target)
        self.assertEqual(load(self.hook2wave("", "in").stdout), [app("a"), app("b")])


class Messages(Test):
    def test_suggestions_are_near_or_absent(self):
        self.refuses('did you mean the command "check"', "", "chekc")
        self.assertNotIn(
            "did you mean", self.refuses("valid: text", "", "check", "-o", "junit").stderr
        )

    def test_helm_3_is_mentioned_only_to_a_post_renderer(self):
        for args in ([], ["post-render"]):
            said = self.hook2wave([app()], *args, "--annotate", "Secret:a=b").stderr
            self.assertEqual("Helm 3" in said, bool(args))


class InputFolders(Test):
    def test_manifests_at_any_depth(self):
        self.write("in/b.json", json.dumps(app("b")))
        self.write("in/a/a.yml", dump([app("a")]))
        for name in ("in/README.md", "in/.hook2wave.yaml", "in/kustomization.yaml"):
            self.write(name, "[")
        self.assertEqual(load(self.hook2wave("", "in").stdout), [app("a"), app("b")])

    def test_a_chart_is_refused(self):
        self.write("chart/Chart.yaml", "")
        self.refuses("render it first", "", "chart")
