"""The examples for Kustomize and helmfile, with the real programs."""

import shutil

from releases import HOOK, POST, PRE, WAVE, job
from support import PROGRAM, ROOT, TOOLS, Test, by_name, dump, notes


class Examples(Test):
    def setUp(self):
        super().setUp()
        self.env["PATH"] = f"{TOOLS / 'main/bin'}:{self.env['PATH']}"
        shutil.copytree(ROOT / "examples", self.folder / "examples")

    def kustomize(self):
        folder = self.folder / "examples/kustomize"
        command = (folder / "kustomization.yaml").read_text().splitlines()[0].split()[1:]
        return by_name(self.call(*command, cwd=folder).stdout)

    def test_kustomize(self):
        result = self.kustomize()
        self.assertEqual(notes(result["Job/migrate"])[WAVE], "-1000")
        self.assertEqual(result["Deployment/shop"]["metadata"]["labels"]["team"], "storefront")

    def test_kustomize_takes_copies_and_gates(self):
        self.write(
            "examples/demo/input.yaml", dump([job("a", f"{PRE},{POST}"), job("b", "pre-install")])
        )
        hooks = [
            name for name, r in self.kustomize().items() if r["kind"] == "Job" and HOOK in notes(r)
        ]
        self.assertEqual(
            [name[:10] for name in sorted(hooks)],
            ["Job/a", "Job/a-post", "Job/b", "Job/b-gate", "Job/shop-h"],
        )

    def test_helmfile(self):
        self.call("helm", "plugin", "install", PROGRAM.parent / "helm-plugin")
        done = self.call(
            "helmfile",
            "template",
            "--skip-deps",
            cwd=self.folder / "examples/helmfile",
            env={"HELMFILE_UPGRADE_NOTICE_DISABLED": "true"},
        )
        migration = notes(by_name(done.stdout)["Job/shop-migrate"])
        self.assertEqual((migration[WAVE], "helm.sh/hook" in migration), ("-1000", False))
