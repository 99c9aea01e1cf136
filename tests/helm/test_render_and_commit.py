"""The example script, against a local git repository."""

import shlex
import shutil

import yaml

from support import HELM, ROOT, Test

EXAMPLE = ROOT / "examples/render-and-commit"


class RenderAndCommit(Test):
    def setUp(self):
        super().setUp()
        github = yaml.safe_load((EXAMPLE / "github-actions.yaml").read_text())["jobs"]["render"]
        gitlab = yaml.safe_load((EXAMPLE / "gitlab-ci.yaml").read_text())["render"]
        (line,) = [line for line in gitlab["script"] if "render.sh" in line]
        self.assertIn({"run": line}, github["steps"])
        self.command = shlex.split(line)
        self.env.update(github["env"], PATH=f"{HELM[4].parent}:{self.env['PATH']}")
        shutil.copytree(ROOT / "examples/chart", self.folder / "charts/shop")
        shutil.copytree(EXAMPLE, self.folder / "ci")
        self.app = self.write("render/shop.yaml", (EXAMPLE / "shop.yaml").read_text())
        self.call("git", "init")
        self.call(*self.command)

    def change_a_value(self):
        self.app.write_text(self.app.read_text().replace("hello", "hi"))

    def commits(self):
        return int(self.call("git", "rev-list", "--count", "HEAD").stdout)

    def test_a_second_render_makes_no_commit(self):
        self.call(*self.command)
        self.assertEqual(self.commits(), 1)

    def test_one_value_changes_one_file(self):
        self.change_a_value()
        self.call(*self.command)
        changed = self.call("git", "diff", "--name-only", "HEAD~").stdout
        self.assertEqual(changed, "rendered/shop/configmap_shop.yaml\n")

    def test_a_failed_render_changes_nothing(self):
        self.write("charts/shop/templates/broken.yaml", "{{ fail }}")
        self.call(*self.command, status=2)
        self.assertEqual(
            (self.commits(), self.call("git", "status", "--short", "rendered").stdout), (1, "")
        )

    def test_the_chart_s_config_and_flags_count(self):
        self.call(*self.command, "--operation", "detect")
        self.assertTrue(
            (self.folder / "rendered/shop/configmap_shop-hook2wave-installed-shop.yaml").exists()
        )
        self.assertIn(
            "storefront", (self.folder / "rendered/shop/deployment_shop.yaml").read_text()
        )

    def add_secret(self, value, notes=""):
        self.write(
            "charts/shop/templates/key.yaml",
            f"kind: Secret\nmetadata: {{name: key, annotations: {{{notes}}}}}\n"
            f"stringData: {{k: {value} }}",
        )

    def test_a_secret_s_data_is_committed_only_on_request(self):
        self.add_secret("hunter2")
        self.assertIn("--allow-secrets", self.call(*self.command, status=2).stderr)
        self.assertEqual(self.call("git", "status", "--short", "rendered").stdout, "")
        self.call(*self.command, "--allow-secrets")
        self.assertEqual(self.commits(), 2)

    def test_a_generated_value_is_named_and_that_of_a_hook_is_refused(self):
        allowed = [*self.command, "--allow-secrets"]
        self.add_secret("a{{ randAlpha 9 }}")
        self.assertIn("/stringData/k", self.call(*allowed).stderr)
        self.add_secret("a{{ randAlpha 9 }}", "helm.sh/hook: pre-install")
        self.assertIn("[unstable-secret]", self.call(*allowed, status=2).stderr)
        self.assertEqual(self.commits(), 2)

    def test_a_review_shows_the_sync_and_commits_nothing(self):
        self.change_a_value()
        report = self.call(self.command[0], "--diff", *self.command[1:]).stdout
        self.assertIn("| wave 0 | update | ConfigMap/shop |", report)
        self.assertEqual(self.commits(), 1)

    def test_a_first_review_is_of_the_rewrite_too(self):
        (self.folder / "charts/shop/.hook2wave.yaml").unlink()
        report = self.call(self.command[0], "--diff", self.command[1], "rendered/new").stdout
        self.assertIn("| wave -1000 | run |", report)
