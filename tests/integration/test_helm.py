"""How the Helm wrapper reads its arguments, and finds Helm. tests/helm has the real Helm."""

import json
import shutil
import sys

from releases import WAVE, job
from support import PROGRAM, Test, dump, load

RECORDING_HELM = f"""#!{sys.executable}
import json, sys
metadata = {{"name": "a", "annotations": {{"helm.sh/hook": "pre-install"}}}}
print(json.dumps({{"kind": "Call", "metadata": metadata, "argv": sys.argv[1:]}}))
"""
ON = "hook2wave.enabled=true"


class Wrapper(Test):
    def setUp(self):
        super().setUp()
        self.write("real/helm", RECORDING_HELM).chmod(0o755)
        self.write("repo/.git/HEAD", "")
        self.chart = self.write("repo/chart/Chart.yaml", "").parent
        self.env["PATH"] = f"{self.folder / 'real'}:{self.env['PATH']}"

    def helm(self, *args, **options):
        return self.call(PROGRAM, "helm", *args, cwd=self.chart, **options)

    def seen(self, *args):
        """What Helm got, and the annotations that came out."""
        call = load(self.helm(*args).stdout)[0]
        return call["argv"], call["metadata"]["annotations"]

    def refused(self, cause, *args):
        done = self.helm("template", ".", *args, status=2)
        self.assertEqual(done.stdout, "")
        self.assertIn(cause, done.stderr)

    def test_only_a_template_that_opts_in_is_touched(self):
        for args in (
            ["install", "a", ".", "--set", ON],
            ["template", ".", "--set", ON, "--help"],
            ["template", ".", "--set", f"a=b\\,{ON}", "--set", f"list={{a,{ON}}}"],
            ["template", ".", "--set-literal", f"a=b,{ON}", "--set-json", f'a=",{ON}"'],
            ["template", ".", "--description", "--set", ON],
            ["--help"],
        ):
            self.assertEqual(self.seen(*args), (args, {"helm.sh/hook": "pre-install"}))

    def test_every_spelling_opts_in(self):
        for args, left in (
            (["--set", ON], []),
            ([f"--set={ON}"], []),
            (["--set-string", f"a={{x,y}},{ON},b=c\\,d"], ["--set-string=a={x,y},b=c\\,d"]),
            (["--set", "hook2wave.operation=upgrade"], ["--is-upgrade"]),
            (["--set", "hook2wave.inlineConfig={version: 1, rules: [{match: {}, wave: 1}]}"], []),
        ):
            argv, annotations = self.seen("-n", "demo", "template", ".", *args)
            self.assertEqual(argv, ["-n", "demo", "template", ".", *left])
            self.assertNotIn("helm.sh/hook", annotations)

    def test_the_chart_s_config_opts_in_unless_the_app_says_no(self):
        self.write(
            self.chart / ".hook2wave.yaml",
            "rules: [{match: {namespace: demo}, annotations: {a: b}}]",
        )
        self.assertEqual(self.seen("template", "shop", ".", "-ndemo")[1]["a"], "b")
        self.assertEqual(
            self.seen("template", ".", "--set", "hook2wave.enabled=false"),
            (["template", "."], {"helm.sh/hook": "pre-install"}),
        )

    def test_the_release_s_name_is_helm_s(self):
        for args in (["shop", "."], [".", "--name-template=shop"], ["-f", "x", "shop", "--", "."]):
            done = self.helm("template", "--set", "hook2wave.operation=detect", *args)
            self.assertIn("shop-hook2wave-installed", done.stdout)

    def test_mistakes_are_refused(self):
        self.refused('did you mean "hook2wave.enabled"', "--set", "hook2wave.enable=true")
        self.refused('did you mean "detect"', "--set", "hook2wave.operation=detekt")
        self.refused("a file parameter", "--set", "hook2wave.config=a.yaml")
        self.refused("--output-dir", "--set", ON, "--output-dir", "out")

    def test_a_config_stays_in_its_repository(self):
        secret = self.write("outside.yaml", "password: hunter2")
        self.write("values/.git/HEAD", "")
        self.write("values/org.yaml", "rules: [{match: {}, annotations: {a: org}}]")
        config = self.write("values/apps/shop.yaml", "extends: ../org.yaml")
        self.assertEqual(
            self.seen("template", ".", "--set-file", f"hook2wave.config={config}")[1]["a"], "org"
        )
        self.refused("outside the repository", "--set", f"hook2wave.inlineConfig=extends: {secret}")
        (self.chart / ".hook2wave.yaml").symlink_to(secret)
        self.refused("outside the repository")

    def test_it_never_calls_itself(self):
        for name in ("copy", "link"):
            (self.folder / name).mkdir()
        shutil.copy(PROGRAM, self.folder / "copy/helm")
        (self.folder / "link/helm").symlink_to(PROGRAM)
        self.write("script/helm", f'#!/bin/sh\n{PROGRAM} helm "$@"\n').chmod(0o755)
        ours = ":".join(str(self.folder / name) for name in ("link", "script", "copy"))
        done = self.call("helm", "version", env={"PATH": f"{ours}:{self.folder / 'real'}"})
        self.assertEqual(json.loads(done.stdout)["argv"], ["version"])
        self.assertIn(
            "must be on PATH", self.call("helm", "version", env={"PATH": ours}, status=2).stderr
        )
        self.assertIn(
            "HOOK2WAVE_HELM",
            self.helm("version", env={"HOOK2WAVE_HELM": str(PROGRAM)}, status=2).stderr,
        )

    def test_a_script_that_calls_it_back_changes_nothing_whatever_the_arguments(self):
        """Argo CD puts such a script in front of it for Kustomize."""
        self.write(self.chart / ".hook2wave.yaml", "operation: upgrade")
        for added in ("", "--debug"):
            self.write("script/helm", f'#!/bin/sh\nexec {PROGRAM} helm {added} "$@"\n').chmod(0o755)
            env = {"PATH": f"{self.folder / 'script'}:{self.env['PATH']}"}
            (call,) = load(self.helm("template", ".", env=env).stdout)
            self.assertEqual(call["argv"], [*added.split(), "template", ".", "--is-upgrade"])
            opted_out = self.helm("template", ".", "--set", "hook2wave.enabled=false", env=env)
            self.assertIn("helm.sh/hook", opted_out.stdout)

    def test_a_plugin_of_helm_s_finds_the_same_helm(self):
        nested = f'#!/bin/sh\n[ "$1" = version ] && echo real || {PROGRAM} helm version\n'
        self.write("real/helm", nested)
        self.assertEqual(self.helm("secrets", "template", ".").stdout, "real\n")

    def test_helm_s_end_is_ours(self):
        for body, status in (("exit 7", 7), ("kill -TERM $$", -15)):
            self.write("real/helm", f"#!/bin/sh\necho partial; echo why >&2; {body}\n")
            self.assertEqual(self.helm("version", status=status).stdout, "partial\n")
            done = self.helm("template", ".", "--set", ON, status=status)
            self.assertEqual((done.stdout, done.stderr), ("", "why\n"))


class FailClosed(Test):
    """The wrapper's parameters."""

    def render(self, *parameters, status=0):
        self.write("chart/Chart.yaml", "name: chart")
        self.write(
            "out.yaml", dump([job("x", "pre-install", container={"args": ["init", "--force"]})])
        )
        self.write("bin/helm", '#!/bin/sh\necho "$@" >args; cat out.yaml').chmod(0o755)
        self.env["HOOK2WAVE_HELM"] = str(self.folder / "bin/helm")
        sets = [f"--set={parameter}" for parameter in parameters]
        return self.call(
            PROGRAM, "helm", "template", "shop", "chart", "-n", "prod", *sets, status=status
        )

    def test_required_opts_in_and_helm_never_sees_it(self):
        self.assertIn(WAVE, self.render("hook2wave[required]=true").stdout)
        self.assertNotIn("hook2wave", (self.folder / "args").read_text())
        self.assertNotIn(
            WAVE, self.render("hook2wave[required]=true", "hook2wave.enabled=false").stdout
        )
        self.assertIn(
            "hook2wave[required]", self.render("hook2wave[requird]=true", status=2).stderr
        )

    def test_strict_fails_the_render_with_the_finding(self):
        done = self.render("hook2wave.strict=true", "hook2wave.operation=any", status=1)
        self.assertEqual((done.stdout, "[install-task-reruns]" in done.stderr), ("", True))
        base = self.write("base.yaml", "strict: true\noperation: any")
        self.env["HOOK2WAVE_BASE_CONFIG"] = str(base)
        self.render("hook2wave.enabled=true", status=1)
        self.render("hook2wave.enabled=true", "hook2wave.strict=false")

    def test_warnings_go_to_the_log_with_the_app_s_name(self):
        self.env["HOOK2WAVE_LOG_FILE"] = "log"
        self.render("hook2wave.operation=any")
        self.assertRegex(
            (self.folder / "log").read_text(),
            r"^hook2wave: shop in prod: .*\[install-task-reruns\]",
        )
        self.env["HOOK2WAVE_LOG_FILE"] = "missing/log"
        self.render("hook2wave.enabled=true")
