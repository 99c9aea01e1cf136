"""Follows the advice of `audit` to the letter, for each type of source."""

import json
import shutil

import yaml

from checkout import source
from finding_test import pasted
from releases import HOOK, application
from support import HELM, Test, dump, load, notes

SOURCES = {
    "chart": {
        "Chart.yaml": "{apiVersion: v2, name: app, version: 1.0.0}",
        "templates/all.yaml": '{{ .Files.Get "all.yaml" }}',
    },
    "kustomization": {"kustomization.yaml": "resources: [all.yaml]\n"},
    "directory": {},
}
APP = ("--app", "app.yaml", "--repo", "repo")
PHASES = ["PreSync", "Sync", "PostSync"]
WORKLOADS = ("Deployment", "StatefulSet", "DaemonSet")


def precedes_upgrades(resource):
    own = resource["metadata"].get("annotations") or {}
    events = own.get(HOOK) or own.get("helm.sh/hook", "")
    return resource["kind"] == "Job" and ("PreSync" in events or "pre-upgrade" in events)


class Advice(Test):
    def setUp(self):
        super().setUp()
        self.env["PATH"] += f":{HELM[4].parent}"

    def deploy(self, sort, text):
        shutil.rmtree(self.folder / "repo", ignore_errors=True)
        for name, content in (SOURCES[sort] | {"all.yaml": text}).items():
            self.write(f"repo/app/{name}", content)
        self.write("app.yaml", dump([application("rel", source=source("app"))]))
        self.write(".hook2wave.yaml", "{}")
        self.sort = sort

    def row(self):
        done = self.hook2wave("", "audit", "-ojson", "--repo=repo", "app.yaml", status=None)
        (row,) = json.loads(done.stdout)["applications"]
        return row

    def change_source(self, **fields):
        (app,) = load((self.folder / "app.yaml").read_text())
        app["spec"]["source"] |= fields
        self.write("app.yaml", dump([app]))

    def rewrite_step(self):
        self.change_source(helm={"parameters": [{"name": "hook2wave[required]", "value": "true"}]})

    def patches_step(self):
        self.hook2wave("", "patches", *APP, "--output-dir", "repo/app/hook2wave")
        self.write("repo/app/kustomization.yaml", "resources: [all.yaml]\ncomponents: [hook2wave]")

    def commit_step(self):
        self.change_source(path="app")
        self.hook2wave("", *APP, "--output-dir", "repo/rewritten", "--allow-secrets")
        self.change_source(path="rewritten")

    def application_step(self):
        self.hook2wave("", "application", *APP, "--output-file", "app.yaml")

    def paste_remedies(self):
        """What the rewrite leaves is what `audit` prints for the step `manual`."""
        config = {}
        for found in self.findings("", "--engine=argocd", *APP):
            if found["consequence"] and (found["remedy"] or "").startswith(("rules:", "ignore:")):
                config = pasted(config, found)
        self.write(".hook2wave.yaml", yaml.safe_dump(config))

    def follow(self):
        """Gives the rows before and after."""
        before = self.row()
        steps = before["advice"].split("+") if before["advice"] else []
        if "manual" in steps:
            self.paste_remedies()
        for step in steps:
            if step != "manual":
                getattr(self, f"{step}_step")()
        return before, self.row()

    def assert_keeps_the_order_of_upgrades(self, text, databases=()):
        release = [body for body in yaml.load_all(text, yaml.CBaseLoader) if body]
        workloads = {
            r["metadata"]["name"]
            for r in release
            if r["kind"] in WORKLOADS and "helm.sh/hook" not in (notes(r) or {})
        } - set(databases)
        plan = json.loads(self.hook2wave("", "explain", "-ojson", *APP).stdout)["resources"]
        places = [(r, (PHASES.index(r["phase"]), r["wave"])) for r in plan if r["phase"] in PHASES]
        pods = [at for r, at in places if r["kind"] in WORKLOADS and r["name"] in workloads]
        for job in filter(precedes_upgrades, release if pods else []):
            name = job["metadata"].get("name") or job["metadata"]["generateName"]
            runs = [at for r, at in places if r["kind"] == "Job" and r["inputName"] == name]
            self.assertLess(min(runs), min(pods), name)
