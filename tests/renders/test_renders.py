"""What must hold of any chart, tried on each render in the folder $RENDERS."""

import json
import os
from graphlib import TopologicalSorter
from pathlib import Path

import yaml

from releases import ARGO, DEPENDS_ON
from support import Test

RENDERS = sorted(Path(os.environ["RENDERS"]).resolve().glob("*.yaml"))
NAMESPACE = "demo"
# Argo CD moves these ahead of their users by itself, so its waves do not show their place.
MOVED_BY_ARGO = {"Namespace", "CustomResourceDefinition"}


def load_as_text(text):
    bodies = [body for body in yaml.load_all(text, yaml.CBaseLoader) if body]
    return [item for body in bodies for item in body.get("items", [body])]


def annotations(resource):
    return resource["metadata"].get("annotations") or {}


def identity(resource):
    metadata = resource["metadata"]
    group = resource["apiVersion"].rpartition("/")[0]
    return group, resource["kind"], metadata["name"], metadata.get("namespace") or NAMESPACE


def targets(resource):
    for reference in filter(None, annotations(resource).get(DEPENDS_ON, "").split(",")):
        group, *scope, kind, name = reference.split("/")
        yield group, kind, name, scope[1] if scope else NAMESPACE


class Renders(Test):
    def each(self, check):
        self.assertTrue(RENDERS)
        for render in RENDERS:
            with self.subTest(render.name):
                check(render)

    def output(self, render, *args):
        return self.hook2wave("", "-n", NAMESPACE, *args, render).stdout

    def check_pulumi(self, render):
        resources = load_as_text(self.output(render, "--engine", "pulumi"))
        graph = {identity(resource): set(targets(resource)) for resource in resources}
        self.assertEqual(len(graph), len(resources))
        self.assertEqual(set().union(*graph.values()) - set(graph), set())
        keys = {key for resource in resources for key in annotations(resource)}
        self.assertEqual([key for key in keys if key.startswith(("helm.sh/hook", ARGO))], [])

        before = {}
        for node in TopologicalSorter(graph).static_order():
            before[node] = graph[node].union(*(before[target] for target in graph[node]))
        waves = self.argo_waves(render)
        for node in graph.keys() & waves.keys():
            earlier = {other for other, wave in waves.items() if wave < waves[node]}
            self.assertEqual(before[node] & waves.keys(), earlier, node)

    def argo_waves(self, render):
        plan = json.loads(self.output(render, "explain", "-o", "json", "--operation=any"))[
            "resources"
        ]
        return {
            (r["group"], r["kind"], r["name"], r["namespace"] or NAMESPACE): r["wave"]
            for r in plan
            if r["phase"] == "Sync" and r["kind"] not in MOVED_BY_ARGO
        }

    def check_folder(self, render):
        folder = self.folder / render.stem
        self.output(render, "--output-dir", folder, "--allow-secrets")
        files = [r for path in folder.glob("*.yaml") for r in load_as_text(path.read_text())]
        self.assertCountEqual(map(repr, files), map(repr, load_as_text(self.output(render))))

    def test_pulumi_s_references_resolve_and_give_the_order_of_the_waves(self):
        self.each(self.check_pulumi)

    def test_a_folder_holds_what_standard_output_does(self):
        self.each(self.check_folder)
