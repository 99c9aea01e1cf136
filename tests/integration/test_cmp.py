"""What the Argo CD plugin passes to Helm, and what it will not. tests/helm has the real Helm."""

import itertools
import os
import re
import subprocess
import sys
import time

from sidecar import PLUGIN, Sidecar
from support import ROOT, load

RECORDING_HELM = f"""#!{sys.executable}
import json, sys
print(json.dumps({{"kind": "Call", "argv": sys.argv[1:], "input": sys.stdin.read()}}))
"""
IDENTITY = [
    "template",
    ".",
    "--name-template",
    "shop",
    "--namespace",
    "demo",
    "--kube-version",
    "1.31.0",
]
VERSIONS = ["--api-versions", "v1", "--api-versions", "example.com/v1"]


class Plugin(Sidecar):
    def setUp(self):
        super().setUp()
        self.write("bin/helm", RECORDING_HELM).chmod(0o755)
        self.env["PATH"] = f"{self.folder / 'bin'}:{self.env['PATH']}"
        self.outside = self.write(self.temp / "_cmp_server/12345/values.yaml", "password: hunter2")

    def test_no_parameters(self):
        for nothing in (None, [], [{"name": "values"}, {"name": "values-files", "string": ""}]):
            (call,) = load(self.generate(nothing).stdout)
            self.assertEqual(call["argv"], [*IDENTITY, *VERSIONS, "--include-crds"])

    def test_every_parameter_becomes_argo_cd_s_flag(self):
        shared = str(self.write(self.repository / "shared.yaml", ""))
        parameters = {
            "values-files": ["../../shared.yaml", "/shared.yaml"],
            "values": "a: 1",
            "helm-parameters": {"a": "1,2\\,3", "b": "{x,y}", "c\\.d": "--debug; $(id)"},
            "helm-string-parameters": {
                "e": "$ARGOCD_APP_NAMESPACE ${KUBE_VERSION} $$ [$SIDECAR_TOKEN]"
            },
            "helm-file-parameters": {"f": "/shared.yaml"},
            "skip-crds": "true",
        }
        (call,) = load(self.generate(parameters).stdout)
        flags = ["--set", "a=1\\,2\\,3", "--set", "b={x,y}", "--set", "c\\.d=--debug; $(id)"]
        flags += ["--set-string", "e=demo 1.31.0 $ []", "--set-file", f"f={shared}"]
        flags += ["--values", shared, "--values", shared, "--values", "-"]
        self.assertEqual((call["argv"], call["input"]), ([*IDENTITY, *flags, *VERSIONS], "a: 1"))

    def test_files_outside_the_repository_are_refused(self):
        (self.repository / "link.yaml").symlink_to(self.outside)
        for path in (
            str(self.outside),
            "../../../12345/values.yaml",
            "/link.yaml",
            "/../12345/values.yaml",
            "https://example.com/v.yaml",
            "-",
        ):
            for parameters in (
                {"values-files": [path]},
                {"helm-file-parameters": {"k": path}},
                {"config": path},
            ):
                self.fails("outside the repository", parameters)

    def test_a_link_in_the_chart_cannot_leave_the_repository(self):
        (self.repository / "shared").mkdir()
        (self.app / "files").symlink_to("../../shared")
        self.generate()
        (self.repository / "shared/leak").symlink_to(self.outside)
        self.fails("shared/leak")

    def test_no_parameter_smuggles_in_a_flag_or_file(self):
        self.write(self.app / "a,b.yaml", "")
        for cause, parameters in [
            ("not a release name", {"release-name": "--post-renderer=sh"}),
            ("not a release name", {"release-name": '{{ env "SIDECAR_TOKEN" }}'}),
            ("not a key", {"helm-file-parameters": {f"a={self.outside},b": "values.yaml"}}),
            ("not a key", {"helm-file-parameters": {"a\\": "values.yaml"}}),
            ("not a key", {"helm-parameters": {"--debug": "x"}}),
            ("comma", {"helm-file-parameters": {"a": "a,b.yaml"}}),
            ("binary data", {"helm-parameters": {"a": "x\0y"}}),
        ]:
            self.fails(cause, parameters)

    def test_mistakes_are_named(self):
        self.fails('did you mean "values-files"', {"valueFiles": ["a.yaml"]})
        self.fails('must be given as "array"', {"values-files": "a.yaml"})
        self.fails("given twice", [{"name": "values", "string": "a: 1"}] * 2)
        self.fails('did you mean "true"', {"skip-crds": "True"})

    def test_the_manifest_announces_what_is_decoded(self):
        source = (ROOT / "src/cmp/parameters.c").read_text()
        decoded = re.findall(r'{ "([a-z-]+)", [A-Z]+, AT', source)
        self.assertEqual([p["name"] for p in PLUGIN["parameters"]["static"]], decoded)
        for announced in PLUGIN["parameters"]["static"]:
            wrong = "x" if "collectionType" in announced else ["x"]
            self.fails(
                f'as "{announced.get("collectionType", "string")}"', {announced["name"]: wrong}
            )

    def argv(self, parameters):
        return load(self.generate(parameters).stdout)[0]["argv"]

    def values_files(self, *patterns, **more):
        argv = self.argv({"values-files": list(patterns), **more})
        return [
            os.path.relpath(b, self.app) for a, b in itertools.pairwise(argv) if a == "--values"
        ]

    def test_the_cluster_s_facts_can_be_overruled(self):
        parameters = {"namespace": "other", "kube-version": "1.29.0", "api-versions": ["a/v1"]}
        parameters |= {
            "skip-schema-validation": "true",
            "skip-tests": "true",
            "operation": "upgrade",
        }
        self.assertEqual(
            " ".join(self.argv(parameters)[4:]),
            "--namespace other --kube-version 1.29.0 --api-versions a/v1 --include-crds "
            "--skip-schema-validation --skip-tests --is-upgrade",
        )

    def test_a_config_that_says_upgrade_reaches_helm(self):
        self.assertIn("--is-upgrade", self.argv({"inline-config": "operation: upgrade"}))
        self.assertNotIn(
            "--is-upgrade", self.argv({"inline-config": "operation: upgrade", "operation": "any"})
        )

    def test_globs_come_in_lexical_order_and_yield_to_named_files(self):
        for name in ("b", "a", "z/c", "z/y/d"):
            self.write(self.app / f"envs/{name}.yaml", "")
        self.assertEqual(self.values_files("envs/*.yaml"), ["envs/a.yaml", "envs/b.yaml"])
        self.assertEqual(
            self.values_files("envs/*.yaml", "envs/a.yaml"), ["envs/b.yaml", "envs/a.yaml"]
        )
        self.assertEqual(
            self.values_files("/charts/shop/envs/**/[a-d].yaml"),
            [f"envs/{n}.yaml" for n in ("a", "b", "z/c", "z/y/d")],
        )
        self.fails("matches nothing", {"values-files": ["../../../*5/values.yaml"]})

    def test_missing_values_files_can_be_ignored(self):
        patterns = "none.yaml", "none/*.yaml", "../../../12345/values.yaml", "values.yaml"
        self.assertEqual(
            self.values_files(*patterns, **{"ignore-missing-value-files": "true"}), ["values.yaml"]
        )

    def test_another_source_is_not_taken_for_the_app_s_own(self):
        self.write(self.repository / "envs/prod.yaml", "")
        for name, value in (
            ("values-files", ["$values/envs/prod.yaml"]),
            ("config", "${values}/envs/prod.yaml"),
        ):
            self.fails("Helm wrapper", {name: value, "ignore-missing-value-files": "true"})

    def test_a_schema_cannot_refer_to_anything_outside(self):
        self.write(
            self.app / "values.schema.json",
            '{"$schema": "https://json-schema.org/schema#", "$ref": "#/a"}',
        )
        self.generate()
        for text in (
            '{"items": [{"\\u0024ref": "file:///a.json"}]}',
            '{"$ref": "../a.json"}',
            '{"$schema": "file:///a"}',
        ):
            schema = self.write(self.app / "charts/db/charts/inner/values.schema.json", text)
            self.fails("charts/db/charts/inner/values.schema.json:1")
        self.call("tar", "-czf", "db.tgz", "db", cwd=self.app / "charts")
        schema.unlink()
        self.fails("charts/db.tgz/db/charts/inner/values.schema.json:1")
        self.generate({"skip-schema-validation": "true"})
        self.assertEqual(os.listdir(self.temp), ["_cmp_server"])

    def test_an_empty_chart_needs_to_be_meant(self):
        self.write("bin/helm", "#!/bin/sh\n")
        self.fails("allow-empty")
        done = self.generate({"allow-empty": "true"})
        self.assertEqual((done.stdout, done.stderr), ("", ""))

    def test_a_signal_ends_helm_and_leaves_no_folder(self):
        pid_file = self.folder / "pid"
        self.write(self.app / "Chart.yaml", "dependencies: [{repository: 'https://example.com'}]")
        script = 'if [ "$1" = template ]; then echo but missing in charts >&2; exit 1; fi'
        self.write("bin/helm", f"#!/bin/sh\n{script}\necho $$ >{pid_file}\nexec sleep 60\n")
        with subprocess.Popen(PLUGIN["generate"]["command"], cwd=self.app, env=self.env) as plugin:
            while plugin.poll() is None and not (pid_file.exists() and pid_file.read_text()):
                time.sleep(0.01)
            plugin.terminate()
        self.assertEqual(plugin.returncode, -15)
        self.assertRaises(ProcessLookupError, os.kill, int(pid_file.read_text()), 0)
        self.assertEqual(os.listdir(self.temp), ["_cmp_server"])

    def test_the_admin_s_rules_lie_beneath_the_app_s(self):
        base = (
            "gateImage: mirror/kubectl:1\nrules: [{match: {}, annotations: {a: admin, b: admin}}]"
        )
        self.env["HOOK2WAVE_BASE_CONFIG"] = str(self.write("base.yaml", base))
        self.write(self.repository / "org.yaml", "rules: [{match: {}, annotations: {b: org}}]")
        (call,) = load(self.generate({"inline-config": "extends: ../../org.yaml"}).stdout)
        self.assertEqual(call["metadata"]["annotations"], {"a": "admin", "b": "org"})
        self.fails("the admin has set", {"inline-config": "gateImage: own/kubectl:1"})
        self.env["HOOK2WAVE_CONFIG"] = self.env.pop("HOOK2WAVE_BASE_CONFIG")
        self.fails("the admin has set", {"inline-config": "gateImage: own/kubectl:1"})

    def test_extends_cannot_leave_the_repository(self):
        for path in (self.outside, "../../../12345/values.yaml", "none.yaml"):
            self.write(self.app / ".hook2wave.yaml", f"extends: [{path}]")
            self.fails("outside the repository")
