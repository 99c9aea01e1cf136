"""One test for each folder of tests/cases and each example with an input.yaml."""

import os
import shlex

from support import PROGRAM, ROOT, Test


class Cases(Test):
    def check(self, folder, output_name):
        def read(name):
            return (folder / name).read_bytes() if (folder / name).exists() else b""

        args = shlex.split(read("args").decode())
        if read("config.yaml"):
            args += ["--config", "config.yaml"]
        status = int(read("status") or 0)
        del self.env["COLUMNS"]
        done = self.call(PROGRAM, *args, input=read("input.yaml"), status=status, cwd=folder)
        if "RENEW" in os.environ:
            for name, text in ((output_name, done.stdout), ("stderr", done.stderr)):
                (folder / name).write_bytes(text) if text else (folder / name).unlink(True)
        self.assertEqual(done.stdout.decode(), read(output_name).decode())
        self.assertEqual(done.stderr.decode(), read("stderr").decode())
        self.assertNotIn(b"hunter", done.stderr)
        if not status and args[:1] not in (["explain"], ["check"]):
            again = self.call(PROGRAM, *args, input=done.stdout, cwd=folder)
            self.assertEqual(again.stdout, done.stdout)


class Releases(Test):
    def test_as_is_faults_what_argo_cd_alone_gets_wrong(self):
        sound = {"generated-name", "large-weights", "uninstall-hooks"}
        for path in sorted(ROOT.glob("tests/cases/release-*/input.yaml")):
            with self.subTest(path.parent.name):
                status = int(path.parent.name.removeprefix("release-") not in sound)
                self.hook2wave(path.read_text(), "check", "--as-is", status=status)

    def test_as_is_accepts_the_rewritten_release(self):
        output = self.hook2wave((ROOT / "examples/demo/input.yaml").read_text()).stdout
        self.assertEqual(self.findings(output, "--as-is"), [])


for parent, output in (("tests/cases", "stdout"), ("examples", "output.yaml")):
    for path in sorted((ROOT / parent).glob("*/input.yaml")):
        setattr(
            Cases,
            f"test_{path.parent.parent.name}_{path.parent.name}",
            lambda self, folder=path.parent, output=output: self.check(folder, output),
        )
