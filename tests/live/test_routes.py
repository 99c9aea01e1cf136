"""Each route from end to end, by the files that are shipped for it and examples/chart."""

import json
import shutil

import yaml

from argocd_test import ArgoCDTest
from gitops import Alone
from helm.serving import serve
from repo_server import shipped
from routes import write_files
from support import HELM, ROOT

CHART = ROOT / "examples/chart"
NAME = "shop"


class Routes(ArgoCDTest):
    def setUp(self):
        super().setUp()
        self.route = Alone(self.cluster, self.namespace, self.namespace)
        self.addCleanup(self.route.end)
        self.route.ask("plan")

    def commit(self, files):
        write_files(self.route.repository, files)
        self.route.git("add", "--all")
        self.route.git("commit", "--quiet", "--message", "Change the app")

    def sync(self, manifest):
        """Only the namespace and automatic sync are added to the Application."""
        manifest["spec"]["destination"]["namespace"] = self.namespace
        manifest["spec"]["syncPolicy"]["automated"] = {"prune": True, "selfHeal": True}
        self.route.begin_step()
        self.route.app.apply(manifest)
        result = self.route.rest()
        self.assertEqual(str(result), "Succeeded Synced Healthy", result.message)

    def greeting(self, release):
        return self.route.kubectl("get", f"configmap/{release}", "-o=jsonpath={.data.GREETING}")

    def live_and_upgrade(self, manifest, release, greeting, change_greeting):
        """Under Argo CD alone, the second sync would delete the backup target."""
        target = ["get", f"configmap/{release}-backup-target", "-o=jsonpath={.metadata}"]
        self.sync(manifest)
        self.assertEqual(self.greeting(release), greeting)
        first = json.loads(self.route.kubectl(*target))
        change_greeting("hi")
        self.sync(manifest)
        self.assertEqual(self.greeting(release), "hi")
        self.assertEqual(json.loads(self.route.kubectl(*target))["uid"], first["uid"])
        ran = [e["object"] for e in self.route.ask("events") if e["what"] == "run"]
        self.assertEqual(ran, [f"{release}-migrate", f"{release}-warm-cache"] * 2)
        self.assertEqual(self.route.delete().phase, "Deleted")
        self.assertEqual(self.route.kubectl(*target, "--ignore-not-found"), "")

    def test_the_wrapper_with_a_packaged_chart_and_values_from_git(self):
        manifest = shipped("wrapper/application.yaml")
        chart, values = manifest["spec"]["sources"]
        source = shutil.copytree(CHART, self.folder / "chart")
        (source / ".hook2wave.yaml").unlink()  # so that only the parameter opts in
        self.call(HELM[4], "package", source, "--version", chart["targetRevision"], "-d", "charts")
        self.call(HELM[4], "repo", "index", "charts")
        chart["repoURL"] = f"http://{serve(self, self.folder / 'charts')}"
        values["repoURL"] = self.route.url

        def set_greeting(text):
            self.commit({"envs/prod.yaml": f"greeting: {text}"})

        set_greeting("from Git")
        self.live_and_upgrade(manifest, self.namespace, "from Git", set_greeting)

    def test_the_plugin(self):
        manifest = shipped("cmp/application.yaml")
        source = manifest["spec"]["source"]
        source["repoURL"] = self.route.url
        shutil.copytree(CHART, self.route.repository / source["path"])
        self.commit({})

        def set_greeting(text):
            source["plugin"]["parameters"][-1]["map"]["greeting"] = text

        self.live_and_upgrade(
            manifest, self.namespace, f"hello from {self.namespace}", set_greeting
        )

    def test_a_folder_that_the_example_script_commits(self):
        example = ROOT / "examples/render-and-commit"
        rendered = yaml.safe_load((example / "shop.yaml").read_text())
        rendered["spec"]["destination"]["namespace"] = self.namespace
        source = rendered["spec"]["source"]
        shutil.copytree(CHART, self.route.repository / source["path"])
        self.route.git("config", "user.name", "test")
        self.route.git("config", "user.email", "test@example.com")

        def set_greeting(text):
            source["helm"]["valuesObject"]["greeting"] = text
            self.commit({"shop.yaml": yaml.safe_dump(rendered)})
            self.call(example / "render.sh", "shop.yaml", "rendered", cwd=self.route.repository)

        set_greeting("hello")
        manifest = self.route.manifest
        manifest["spec"]["source"] = self.route.source("rendered")
        manifest["spec"]["syncPolicy"]["syncOptions"] = ["CreateNamespace=true"]
        self.live_and_upgrade(manifest, NAME, "hello", set_greeting)
