"""What `audit` says of a fault, and of its cure, beside what Argo CD does with each."""

import json

from argocd_test import ArgoCDTest
from gitops import Alone
from releases import HOOK, WAVE, app, job, mounts, secret, thing
from routes import write_files
from support import dump

FINALIZER = "resources-finalizer.argocd.argoproj.io"
FOR_THE_HOOK = [f"pre-delete-finalizer.argocd.argoproj.io{end}" for end in ("", "/cleanup")]
SHOWS_VALUES = {
    "chart/Chart.yaml": "{apiVersion: v2, name: chart, version: 1.0.0}",
    "chart/values.yaml": "limits: {cpu: 1, memory: 2}",
    "chart/templates/all.yaml": "{apiVersion: v1, kind: ConfigMap, metadata: {name: seen}, "
    "data: {limits: {{ keys .Values.limits | sortAlpha | join ` ` | quote }} }}",
}


def definition(group):
    fields = {"plain": {"type": "object"}, "nullable": {"type": "string", "nullable": True}}
    spec = {"type": "object", "properties": fields | {"preset": {"type": "string", "default": "a"}}}
    schema = {"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}}
    version = {"name": "v1", "served": True, "storage": True, "schema": schema}
    names = {"kind": "Fleet", "plural": "fleets"}
    body = {"group": group, "scope": "Namespaced", "names": names, "versions": [version]}
    return thing("CustomResourceDefinition", f"fleets.{group}", spec=body)


class Verdicts(ArgoCDTest):
    def route(self, **application):
        route = Alone(self.cluster, self.namespace, self.namespace, application=application)
        self.cluster.add_namespace(self.namespace)
        self.addCleanup(route.end)
        return route

    def sync(self, route, release):
        route.begin_step()
        return route.sync([dump(release)])

    def audit(self, route):
        """The ids of the warnings of its first app."""
        arguments = ("audit", "-o", "json", "--repo", route.repository)
        report = json.loads(self.hook2wave([route.manifest], *arguments, status=None).stdout)
        (row,) = (row for row in report["applications"] if row["name"] == self.namespace)
        return [f["id"] for f in row["findings"] if f["severity"] != "note"]

    def child(self, route, finalizers=(), **source):
        spec = route.manifest["spec"] | {"source": route.source("chart") | source}
        metadata = {"name": f"{self.namespace}-child", "namespace": "argocd"}
        metadata |= {"finalizers": list(finalizers)} if finalizers else {}
        return route.manifest | {"metadata": metadata, "spec": spec | {"sources": None}}

    def test_a_null_under_server_side_apply(self):
        route = self.route(syncOptions=["ServerSideApply=true"])
        group = f"{self.namespace}.example.com"
        for nulls, phase in ((["plain"], "Failed"), (["nullable", "preset"], "Succeeded")):
            fleet = thing("Fleet", "a", spec=dict.fromkeys(nulls)) | {"apiVersion": f"{group}/v1"}
            result = self.sync(route, [definition(group), fleet])
            self.assertEqual(result.phase, phase, result.message)
            self.assertEqual("spec.plain" in result.message, phase == "Failed", result.message)
            self.assertEqual(self.audit(route), ["refused-null"] * (phase == "Failed"))

    def test_a_null_in_values_object(self):
        route = self.route()
        write_files(route.repository, SHOWS_VALUES)
        for helm, limits in (
            ({"valuesObject": {"limits": {"disk": 3}}}, "cpu disk memory"),
            ({"valuesObject": {"limits": {"cpu": None, "gpu": 1}}}, "cpu gpu memory"),
            ({"values": "limits: {cpu: null}"}, "memory"),
        ):
            child = self.child(route, helm=helm)
            self.sync(route, [child])
            condition = f"--for=jsonpath={{.data.limits}}={limits}"
            route.kubectl("wait", "--for=create", condition, "--timeout=60s", "configmap/seen")
            report = self.hook2wave([child], "audit", "-ojson", "--repo", route.repository).stdout
            self.assertEqual("null-in-values" in report, "gpu" in limits)

    def test_the_finalizers_of_a_child_with_a_delete_hook(self):
        route = self.route(selfHeal=False)
        write_files(route.repository, {"chart/all.yaml": dump([app(), job("bye", "pre-delete")])})
        name = f"application/{self.namespace}-child"
        for listed, status in (([FINALIZER], "OutOfSync"), ([FINALIZER, *FOR_THE_HOOK], "Synced")):
            self.sync(route, [self.child(route, listed)])
            condition = f"--for=jsonpath={{.metadata.finalizers[2]}}={FOR_THE_HOOK[1]}"
            route.kubectl("wait", "--namespace=argocd", condition, "--timeout=60s", name)
            route.app.refresh()
            self.assertEqual(route.app.get("status", "sync", "status"), status)
            self.assertEqual(self.audit(route), ["child-finalizer"] * (status != "Synced"))

    def test_a_destination_without_a_namespace(self):
        route = self.route()
        del route.manifest["spec"]["destination"]["namespace"]
        route.begin_step()
        route.push([dump([thing("ConfigMap", "a")])])
        self.assertIn("Namespace for a /v1, Kind=ConfigMap is missing", route.app.message())
        self.assertEqual(self.audit(route), ["no-namespace"])

    def test_the_next_image_of_an_ordinary_job(self):
        route = self.route()
        for name, phase in (("schema", "Failed"), ("schema-1", "Succeeded")):
            for image in ("app:1", "app:2"):
                pod = {"restartPolicy": "Never"}
                text = self.hook2wave([job(name, pod=pod, container={"image": image})]).stdout
                route.begin_step()
                result = route.sync([text])
            self.assertEqual(result.phase, phase)
            self.assertEqual(self.audit(route), ["immutable-job"] * (phase == "Failed"))

    def test_the_remedy_for_a_pre_sync_job_that_comes_before_its_need(self):
        def version(image):
            pod = mounts("key") | {"restartPolicy": "Never"}
            early = job("migrate", notes={HOOK: "PreSync"}, pod=pod, container={"image": image})
            return [secret("key"), early]

        route = self.route(selfHeal=False)
        self.assertEqual(self.sync(route, version("app:1")).phase, "Hangs")
        route.terminate()
        (found,) = (f for f in self.findings(version("app:1")) if f["consequence"])
        for image in ("app:2", "app:3"):
            route.begin_step()
            result = route.sync([self.hook2wave(version(image), config=found["remedy"]).stdout])
            self.assertEqual((str(result), self.audit(route)), ("Succeeded Synced Healthy", []))

    def test_the_waves_of_children_wait_only_with_the_health_check(self):
        def release(name):
            child = self.child(route)
            child["spec"]["syncPolicy"] = None
            return [child, thing("ConfigMap", name, notes={WAVE: "1"})]

        route = self.route(selfHeal=False)
        write_files(route.repository, {"chart/all.yaml": dump([thing("ConfigMap", "never")])})
        self.assertEqual(self.sync(route, release("a")).phase, "Succeeded")
        later = self.child(route) | {"metadata": {"name": "b", "annotations": {WAVE: "1"}}}
        given = self.write("app.yaml", dump([route.manifest]))
        found = self.findings([self.child(route), later], "--app", given)
        (remedy,) = (f["remedy"] for f in found if f["id"] == "child-app-waves")
        self.call("sh", "-c", remedy, env={"KUBECONFIG": str(self.cluster.kubeconfig)})
        self.sync(route, release("b"))
        self.assertRegex(
            route.app.message(), "waiting for healthy state of argoproj.io/Application"
        )
