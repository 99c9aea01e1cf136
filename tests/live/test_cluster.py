"""Helm and kubectl against a real API server."""

import contextlib
import graphlib
import itertools
import json
import unittest

from control_plane import ControlPlane
from releases import DEPENDS_ON, OPTIONS, WAVE, thing, wave_of
from support import HELM, PROGRAM, ROOT, TOOLS, Test, dump, load, notes

CHART = ROOT / "examples/chart"
CONFIG = f"--post-renderer-args=--config={CHART / '.hook2wave.yaml'}"
PLUGIN = ["--post-renderer", "hook2wave", CONFIG]
DEMO = (ROOT / "examples/demo/input.yaml").read_text()
NUMBERS = itertools.count()


def setUpModule():
    Cluster.server = ControlPlane(unittest.enterModuleContext(contextlib.ExitStack()))


class Cluster(Test):
    def setUp(self):
        super().setUp()
        self.env["KUBECONFIG"] = str(self.server.kubeconfig)
        self.namespace = f"test-{next(NUMBERS)}"
        self.server.add_namespace(self.namespace)
        self.server.kubelet.ask("plan", self.namespace)
        self.addCleanup(self.server.kubelet.ask, "end", self.namespace)

    def kubectl(self, *args, **options):
        return self.call(TOOLS / "main/bin/kubectl", "-n", self.namespace, *args, **options)

    def get(self, name):
        return json.loads(self.kubectl("get", name, "-o", "json").stdout)


class Helm(Cluster):
    def helm(self, *args, version=4, **options):
        return self.call(HELM[version], "-n", self.namespace, *args, "--timeout=60s", **options)

    def install_plugin(self):
        self.call(HELM[4], "plugin", "install", PROGRAM.parent / "helm-plugin")

    def jobs_run(self):
        events = self.server.kubelet.ask("events", self.namespace)
        return [event["object"] for event in events if event["what"] == "run"]

    def test_install_upgrade_and_uninstall(self):
        self.install_plugin()
        self.helm("install", "shop", CHART, *PLUGIN)
        target = self.get("configmap/shop-backup-target")
        self.assertNotIn("helm.sh/hook", notes(target))
        self.assertEqual(notes(self.get("job/shop-migrate"))[WAVE], "-1000")
        self.helm("upgrade", "shop", CHART, *PLUGIN, "--set", "greeting=hi")
        self.assertEqual(self.get("configmap/shop")["data"], {"GREETING": "hi"})
        self.assertEqual(
            self.get("configmap/shop-backup-target")["metadata"]["uid"], target["metadata"]["uid"]
        )
        self.assertEqual(self.jobs_run(), ["shop-migrate", "shop-warm-cache"] * 2)
        self.helm("uninstall", "shop")
        left = self.kubectl("get", "configmaps,deployments", "-o", "name").stdout
        self.assertEqual(left, "configmap/kube-root-ca.crt\n")

    def test_a_release_installed_without_it_needs_take_ownership(self):
        self.install_plugin()
        self.helm("install", "shop", CHART)
        before = self.get("configmap/shop-backup-target")["metadata"]["uid"]
        self.assertIn("ownership", self.helm("upgrade", "shop", CHART, *PLUGIN, status=1).stderr)
        self.helm("upgrade", "shop", CHART, *PLUGIN, "--take-ownership")
        after = self.get("configmap/shop-backup-target")
        self.assertEqual(
            (after["metadata"]["uid"], notes(after)["meta.helm.sh/release-name"]), (before, "shop")
        )

    def test_helm_3_gets_annotations_but_sends_no_hooks(self):
        arguments = ["--post-renderer", PROGRAM, "--post-renderer-args=post-render"]
        refused = self.helm("install", "shop", CHART, *arguments, CONFIG, version=3, status=1)
        self.assertIn("[unseen-hooks]", refused.stderr)
        arguments.append("--post-renderer-args=--annotate=Deployment:example.com/owner=storefront")
        self.helm("install", "shop", CHART, *arguments, version=3)
        self.assertEqual(notes(self.get("deployment/shop"))["example.com/owner"], "storefront")
        self.assertIn("helm.sh/hook", notes(self.get("configmap/shop-backup-target")))


class Apply(Cluster):
    def apply(self, resources, **options):
        server_side = any("ServerSideApply=true" in notes(r).get(OPTIONS, "") for r in resources)
        return self.kubectl(
            "apply", f"--server-side={server_side}", "-f", "-", input=dump(resources), **options
        )

    def admit_pod(self, job, **options):
        pod = thing("Pod", "trial", spec=job["spec"]["template"]["spec"])
        return self.kubectl("create", "--dry-run=server", "-f", "-", input=dump([pod]), **options)

    def apply_in_turn(self, groups):
        """Returns the Jobs, each of whose pods was admitted before anything later was applied."""
        admitted = []
        for group in groups:
            self.apply(group)
            for job in (r for r in group if r["kind"] == "Job"):
                self.admit_pod(job)
                admitted.append(job["metadata"]["name"])
        return admitted

    def waves(self, text):
        synced = [r for r in load(self.hook2wave(text).stdout) if "helm.sh/hook" not in notes(r)]
        return [
            [r for r in synced if (wave_of(r) or 0) == wave]
            for wave in sorted({wave_of(r) or 0 for r in synced})
        ]

    def test_each_job_s_pod_is_admitted_at_its_wave(self):
        pre_sync = [r for r in load(DEMO) if "helm.sh/hook" in notes(r)]
        self.assertIn(
            'serviceaccount "shop" not found', self.admit_pod(pre_sync[-1], status=1).stderr
        )
        self.assertEqual(self.apply_in_turn(self.waves(DEMO)), ["migrate"])
        chart = self.call(HELM[4], "template", "store", CHART).stdout
        self.assertEqual(
            self.apply_in_turn(self.waves(chart)), ["store-migrate", "store-warm-cache"]
        )

    def test_an_oversized_crd_is_accepted(self):
        fields = {f"f{i}": {"type": "string", "description": "x" * 1000} for i in range(270)}
        version = {
            "name": "v1",
            "served": True,
            "storage": True,
            "schema": {"openAPIV3Schema": {"type": "object", "properties": fields}},
        }
        spec = {
            "group": "example.com",
            "scope": "Namespaced",
            "names": {"kind": "Widget", "plural": "widgets"},
            "versions": [version],
        }
        crd = [thing("CustomResourceDefinition", "widgets.example.com", spec=spec)]
        self.assertIn("Too long", self.apply(crd, status=1).stderr)
        self.apply_in_turn(self.waves(crd))
        self.assertEqual(self.get("crd/widgets.example.com")["spec"]["group"], "example.com")

    def test_the_pulumi_engine_s_order(self):
        def reference(resource):
            group = resource["apiVersion"].rpartition("/")[0]
            name = resource["metadata"]["name"]
            return f"{group}/namespaces/{self.namespace}/{resource['kind']}/{name}"

        def layers(graph):
            graph.prepare()
            while ready := graph.get_ready():
                yield [resources[name] for name in ready]
                graph.done(*ready)

        chart = self.call(HELM[4], "template", "shop", CHART).stdout
        output = self.hook2wave(chart, "--engine", "pulumi", "-n", self.namespace).stdout
        resources = {reference(r): r for r in load(output)}
        graph = {
            name: filter(None, notes(r).get(DEPENDS_ON, "").split(","))
            for name, r in resources.items()
        }
        admitted = self.apply_in_turn(layers(graphlib.TopologicalSorter(graph)))
        self.assertEqual(admitted, ["shop-migrate", "shop-warm-cache"])
