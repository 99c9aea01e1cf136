"""A chart's render, and what a cluster without containers has to pretend for it."""

import re
import sys

import yaml

from support import notes
from versions import version_of

NAMESPACE = "demo"
TASKS = ("Job", "Pod", "Workflow")
# Kubernetes no longer takes these, whoever applies them.
OUTDATED = {
    r"(?m)^apiVersion: (batch|policy)/v1beta1$": r"apiVersion: \1/v1",
    r"(?m)^(\s+subPath: \"?)/": r"\1",
}


def parse(document):
    body = yaml.load(document, yaml.CBaseLoader)
    return body if isinstance(body, dict) and "kind" in body else None


def helm_note(resource, key):
    return (notes(resource) or {}).get(f"helm.sh/hook{key}", "")


def name_of(resource):
    return f"{resource['kind']}/{resource['metadata'].get('name')}"


def secrets_needed(node):
    if isinstance(node, list):
        for item in node:
            yield from secrets_needed(item)
    elif isinstance(node, dict):
        for key, value in node.items():
            if key not in ("secret", "secretRef", "secretKeyRef") or not isinstance(value, dict):
                yield from secrets_needed(value)
            elif value.get("optional") != "true":
                yield value.get("secretName") or value.get("name")


class Render:
    def __init__(self, path, awaited):
        self.name, self.awaited = path.stem, awaited
        text = path.read_text()
        for old, new in OUTDATED.items():
            text = re.sub(old, new, text)
        parsed = [(d, parse(d)) for d in re.split(r"(?m)^---.*\n", text)]
        # The API server would proxy to an APIService.
        kept = [(d, body) for d, body in parsed if body and body["kind"] != "APIService"]
        self.documents = [document for document, _ in kept]
        self.text = "".join(f"---\n{document}\n" for document, _ in kept)
        self.resources = [item for _, body in kept for item in body.get("items", [body])]
        self.lasting = {
            name_of(r)
            for r in self.resources
            if re.search("install|upgrade", helm_note(r, ""))
            and r["kind"] not in TASKS
            and "hook-succeeded" not in helm_note(r, "-delete-policy")
        }

    def version(self, *values):
        """Its text and its resources, with the values that version_of takes."""
        documents = [version_of(document, *values) for document in self.documents]
        resources = [item for body in map(parse, documents) for item in body.get("items", [body])]
        return "".join(f"---\n{document}\n" for document in documents), resources

    @classmethod
    def read_all(cls, folder, patterns):
        waits = folder / "waits.tsv"
        rows = (
            [line.split("\t") for line in waits.read_text().splitlines()] if waits.exists() else []
        )
        awaited = {row[0]: row[1:] for row in rows}
        paths = sorted(folder.glob("*.yaml"))
        paths = [path for path in paths if not patterns or any(p in path.stem for p in patterns)]
        if not paths:
            sys.exit(f"{folder} has no such render")
        return [cls(path, awaited.get(path.stem, [])) for path in paths]

    def missing_kinds(self, cluster):
        served = {"", *(group["name"] for group in cluster.request("/apis")["groups"])}
        crds = [r["spec"] for r in self.resources if r["kind"] == "CustomResourceDefinition"]
        defined = {(crd["group"], crd["names"]["kind"]) for crd in crds}
        for api_version, kind in {(r["apiVersion"], r["kind"]) for r in self.resources}:
            group = api_version.rpartition("/")[0]
            if "." in group and group not in served and (group, kind) not in defined:
                yield f"{api_version}/{kind}"

    def prepare(self, route):
        """What the render lacks is taken to exist: namespaces, CRDs, and others' Secrets."""
        cluster, names = route.cluster, {name_of(r) for r in self.resources}
        used = {r["metadata"].get("namespace") or NAMESPACE for r in self.resources}
        for namespace in (used | {NAMESPACE}) - {"default", "kube-system", "kube-public"}:
            if f"Namespace/{namespace}" not in names:
                cluster.add_namespace(namespace)
        cluster.add_kinds(*self.missing_kinds(cluster))
        needed = {name for r in self.resources for name in secrets_needed(r.get("spec")) if name}
        for name in needed - {name.removeprefix("Secret/") for name in names}:
            cluster.request(f"/api/v1/namespaces/{NAMESPACE}/secrets", {"metadata": {"name": name}})
        route.ask("plan", plan={"awaited": self.awaited})
