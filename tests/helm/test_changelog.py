"""The changelog's steps, followed in a repository as version 0.1.0 left it."""

import re
import shlex
import shutil

import yaml

from support import HELM, ROOT, Test, by_name, dump, notes

CHANGELOG = (ROOT / "docs/CHANGELOG.md").read_text()
FIXED = ["--set", "password=not-a-secret"]


def block(language):
    return re.search(rf"(?s)```{language}\n(.*?)```", CHANGELOG)[1]


def flag(name):
    """One that the steps tell of."""
    return re.search(f"`({name})[` ]", CHANGELOG.partition("### What the next")[0])[1]


class FromTheFirstRelease(Test):
    def setUp(self):
        super().setUp()
        self.env["PATH"] += f":{HELM[4].parent}"
        shutil.copytree(ROOT / "tests/stored/0.1.0", self.folder, dirs_exist_ok=True)

    def render(self, *args):
        return self.call("helm", "template", "shop", "charts/shop", "-n", "shop", *args).stdout

    def write_folder(self, render, *args, **options):
        return self.hook2wave(
            render, "-n", "shop", "--output-dir", "rendered/shop", *args, **options
        )

    def files(self):
        return {path.name: path.read_text() for path in (self.folder / "rendered/shop").iterdir()}

    def application(self):
        return yaml.safe_load((self.folder / "app.yaml").read_text())

    def wrapper(self, status):
        parameters = self.application()["spec"]["source"]["helm"]["parameters"]
        sets = [word for p in parameters for word in ("--set", f"{p['name']}={p['value']}")]
        return self.hook2wave("", "helm", "template", "shop", "charts/shop", *sets, status=status)

    def run_application(self):
        command = shlex.split(block("text"))
        self.assertIn("remove that", self.call(*command).stderr)
        edited = self.application()
        del edited["spec"]["ignoreDifferences"]
        self.write("app.yaml", dump([edited]))
        self.assertNotIn("warning", self.call(*command).stderr)

    def test_one_line_keeps_gates_out_and_without_it_only_files_are_added(self):
        before = self.files()
        self.write_folder(self.render(*FIXED), config=block("yaml"))
        self.assertEqual(self.files().keys(), before.keys())
        self.write_folder(self.render(*FIXED))
        self.assertGreater(self.files().keys(), before.keys())
        self.assertIn("parallelism: 0", self.files()["job_add-admin.yaml"])

    def test_an_install_job_can_go_on_running_on_every_sync(self):
        rule = yaml.safe_load(flag("run: every-sync"))
        config = {"rules": [{"match": {"name": "add-admin"}, **rule}]}
        self.assertNotIn("gate", self.hook2wave(self.render(*FIXED), config=config).stdout)

    def test_the_wrapper_refuses_a_generated_secret_until_application_has_run(self):
        self.assertIn("[unstable-secret]", self.wrapper(2).stderr)
        self.assertIn(
            "broken", self.hook2wave("", "audit", "--repo", ".", "app.yaml", status=1).stdout
        )
        self.run_application()
        self.assertIn("Secret/login", by_name(self.wrapper(0).stdout))
        self.hook2wave("", "audit", "--repo", ".", "app.yaml")
        (entry,) = self.application()["spec"]["ignoreDifferences"]
        self.assertEqual(entry["jsonPointers"], ["/data/password", "/stringData/password"])

    def test_the_old_component_builds_and_is_written_again(self):
        def built():
            return by_name(self.call("kustomize", "build", "--enable-helm").stdout)

        def patches(*args, status=0):
            self.hook2wave(
                self.render(),
                "patches",
                "-n",
                "shop",
                "--output-dir",
                "hook2wave",
                *args,
                status=status,
            )

        old = built()
        self.assertNotIn("helm.sh/hook", notes(old["Secret/login"]))
        patches(status=2)
        self.run_application()
        app = flag("--app app.yaml").split()
        patches(*app, "--check", status=1)
        patches(*app)
        patches(*app, "--check")
        self.assertGreater(built().keys(), old.keys())

    def test_a_folder_asks_for_its_flags_and_stays_whole_until_it_has_them(self):
        without_secret = dump([r for r in by_name(self.render()).values() if r["kind"] != "Secret"])
        for render, name in ((self.render(), "--allow-secrets"), (without_secret, "--allow-prune")):
            before = self.files()
            self.write_folder(render, status=2)
            self.assertEqual(self.files(), before)
            self.write_folder(render, flag(name))
            self.assertNotEqual(self.files(), before)

    def test_an_audit_that_skips_an_app_passes_with_the_flag(self):
        skipped = self.application()
        skipped["spec"]["source"] = {
            "repoURL": "https://git.example.com/a",
            "plugin": {"name": "x"},
            "path": ".",
        }
        skipped["metadata"]["name"] = "other"
        self.run_application()
        apps = [self.application(), skipped]
        self.hook2wave(apps, "audit", "--repo", ".", status=2)
        self.hook2wave(apps, "audit", "--repo", ".", flag("--allow-skipped"))
