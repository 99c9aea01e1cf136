"""Each command of the docs that needs a cluster, and the steps that adopt an app."""

import shutil

from argocd_test import ArgoCDTest
from doc_commands import NAME, PAGES, Reader, commands
from gitops import Alone
from releases import app
from support import HELM, ROOT, dump

ONLY_IN_A_CLUSTER = """{{- if .Capabilities.APIVersions.Has "argoproj.io/v1alpha1/Application" }}
{apiVersion: v1, kind: ConfigMap, metadata: {name: optional}}
{{- end }}
"""


class Docs(ArgoCDTest, Reader):
    def setUp(self):
        super().setUp()
        self.env["KUBECONFIG"] = str(self.cluster.kubeconfig)

    def commit(self, route, folder):
        shutil.copytree(self.here / folder, route.repository / folder)
        route.git("add", "--all")
        route.git("commit", "--quiet", "--message", "Change the app")
        route.manifest["spec"]["source"] = route.source(folder)
        route.begin_step()

    def uid(self, route, name):
        return route.kubectl("get", name, "-o=jsonpath={.metadata.uid}")

    def adopt(self, route):
        """The chart runs under Argo CD alone, until the manual's steps."""
        automated = route.manifest["spec"]["syncPolicy"]["automated"]
        route.manifest["spec"]["syncPolicy"]["retry"] = {"limit": 0}
        self.write("examples/chart/templates/optional.yaml", ONLY_IN_A_CLUSTER)
        self.here = self.folder / "examples"
        self.commit(route, "chart")
        route.app.apply(route.manifest)
        self.assertEqual(str(route.rest()), "Succeeded Synced Healthy")
        hook = f"configmap/{NAME}-backup-target"
        before = self.uid(route, hook)

        (self.here / "apis.txt").unlink()
        self.here = self.folder
        steps = list(commands(ROOT / "docs/adopting.md"))
        (list_prunable,) = [command for command in steps if "requiresPruning" in command]
        for command in steps[: steps.index(list_prunable)]:
            self.paste(command)
        route.manifest["spec"]["syncPolicy"]["automated"] = None
        shutil.copytree(self.here / "rendered/shop", self.here / "lacking")
        (self.here / "lacking/configmap_optional.yaml").unlink()
        for folder, listed in (("lacking", "ConfigMap optional\n"), ("rendered/shop", "")):
            self.commit(route, folder)
            route.app.apply(route.manifest)
            route.app.sync(prune=False)
            self.assertEqual(route.rest().phase, "Succeeded")
            self.assertEqual(self.paste(list_prunable), listed)
        route.manifest["spec"]["syncPolicy"]["automated"] = automated
        route.app.apply(route.manifest)
        route.app.sync(prune=True)
        self.assertEqual(str(route.rest()), "Succeeded Synced Healthy")
        self.assertEqual(self.uid(route, hook), before)

    def test_an_app_is_adopted_and_then_takes_each_kubectl_command(self):
        route = Alone(self.cluster, NAME, NAME)
        self.addCleanup(route.end)
        self.cluster.add_namespace(NAME)
        route.ask("plan")
        self.adopt(route)

        self.cluster.add_kinds("velero.io/v1/Backup")
        backup = {"apiVersion": "velero.io/v1", "kind": "Backup", "metadata": {"name": "monday"}}
        route.kubectl("create", "-f", "-", input=dump([backup]))
        route.kubectl("create", "job", "migrate", "--image", "app:1")
        server = app("argocd-repo-server", container={"name": "argocd-repo-server"})
        server["spec"] |= {
            "replicas": 0,
            "selector": {"matchLabels": {"app": "argocd-repo-server"}},
        }
        volumes = [{"name": name, "emptyDir": {}} for name in ("var-files", "plugins")]
        server["spec"]["template"]["spec"]["volumes"] = volumes
        self.call("kubectl", "-n", "argocd", "create", "-f", "-", input=dump([server]))
        said = []
        for page in PAGES:
            self.here = self.folder
            said += [self.paste(c) for c in commands(page) if c.startswith(("kubectl", "cd "))]
        self.assertRegex("".join(said), r"(?m)^fine +docs$")
        self.assertRegex("".join(said), rf"(?m)^{NAME} +Synced +Healthy$")
        self.assertRegex("".join(said), rf"(?m)^{NAME}-backup-target +<none>$")
        self.assertIn("monday annotated", "".join(said))

    def test_kubectl_s_answer_for_a_missing_object_store(self):
        self.cluster.add_kinds("barmancloud.cnpg.io/v1/ObjectStore")
        said = self.call("kubectl", "get", "objectstore", "orders-backups", status=1).stderr
        self.assertIn(said.partition("): ")[2], (ROOT / "docs/troubleshooting.md").read_text())

    def test_helm_installs_with_the_post_renderer(self):
        self.cluster.add_namespace(self.namespace)
        self.cluster.kubelet.ask("plan", self.namespace)
        self.env["HELM_NAMESPACE"] = self.namespace
        self.paste("helm plugin install build/helm-plugin")
        pages = ROOT / "README.md", ROOT / "docs/helm.md"
        installs = [c for page in pages for c in commands(page) if c.startswith("helm install")]
        for version, command in zip((4, 4, 3), installs, strict=True):
            if version == 3:
                self.env["HELM_DATA_HOME"] = str(self.folder / "helm3")
            self.env["PATH"] = f"{HELM[version].parent}:{self.env['PATH']}"
            self.paste(command)
            self.assertIn("storefront", self.paste(f"helm get all {NAME}"))
            self.paste(f"helm uninstall {NAME} --wait")
            self.paste(f"kubectl -n {self.namespace} delete configmaps --all")
