"""The Helm 4 plugin, without a cluster."""

import os
import pty
import subprocess

from releases import WAVE
from support import HELM, PROGRAM, ROOT, Test, by_name, load, notes

TEMPLATE = [HELM[4], "template", "shop", ROOT / "examples/chart", "--post-renderer", "hook2wave"]
BREAKS = "--post-renderer-args=--strip=ServiceAccount"


class Plugin(Test):
    def install(self):
        self.call(HELM[4], "plugin", "install", PROGRAM.parent / "helm-plugin")

    def test_it_installs_from_its_tarball(self):
        version = self.call(PROGRAM, "--version").stdout.split()[1]
        tarball = PROGRAM.parent / f"hook2wave-{version}.tgz"
        self.call(HELM[4], "plugin", "install", "--verify=false", tarball)
        self.assertEqual(
            notes(by_name(self.call(*TEMPLATE).stdout)["Job/shop-migrate"])[WAVE], "-1000"
        )

    def test_without_a_terminal_the_cause_is_in_the_log(self):
        self.install()
        self.assertNotIn("unhooked-need", self.call(*TEMPLATE, BREAKS, status=1).stderr)
        self.assertIn(
            "[unhooked-need]", (self.folder / ".local/state/hook2wave/post-render.log").read_text()
        )

    def test_one_line_says_that_hooks_stay_unless_an_engine_is_named(self):
        self.install()
        log = self.folder / ".local/state/hook2wave/post-render.log"
        for engine in ("helm", "argocd"):
            self.call(*TEMPLATE, f"--post-renderer-args=--engine={engine}")
        self.assertFalse(log.exists())
        self.assertIn("helm.sh/hook", self.call(*TEMPLATE).stdout)
        (_, line) = log.read_text().splitlines()
        self.assertRegex(line, "hooks stay.*--post-renderer-args=--engine=argocd$")

    def test_on_a_terminal_the_cause_is_shown(self):
        self.install()
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        done = subprocess.run(
            [*TEMPLATE, BREAKS],
            env=self.env,
            cwd=self.folder,
            preexec_fn=lambda: os.login_tty(theirs),
            timeout=60,
        )
        self.assertEqual(done.returncode, 1)
        self.assertIn(b"[unhooked-need]", os.read(ours, 65536))

    def test_numbers_become_the_strings_that_helm_makes_of_them(self):
        spellings = "010 0x1F 0o7 0b11 -0 +5 1_000 08 yes Off y".split()
        spellings += "1.10 1e3 .5 1e-7 123456.7 1234567.0 3.14159265358979".split()
        entries = "".join(f"    n{i}: {spelling}\n" for i, spelling in enumerate(spellings))
        text = "kind: Job\nmetadata:\n  annotations:\n" + entries
        # Helm decodes a chart's own annotations as it does a hook's, and can print them.
        self.write(
            "chart/Chart.yaml", "apiVersion: v2\nname: c\nversion: 1.0.0\nannotations:\n" + entries
        )
        expected = load(self.call(HELM[4], "show", "chart", "chart").stdout)[0]["annotations"]
        self.assertEqual(notes(load(self.hook2wave(text).stdout)[0]), expected)
