"""Makes versions of a render that differ in a generated value, a setting and a new variable."""

import base64
import json

import yaml

WORKLOADS = ("Deployment", "StatefulSet", "DaemonSet")
HOLDERS = ("ConfigMap", "Secret")
SETTING, GENERATED = "PROBE_SETTING", "PROBE_GENERATED"


def child(node, *keys):
    for key in keys:
        entries = node.value if isinstance(node, yaml.MappingNode) else ()
        node = next((v for k, v in reversed(entries) if k.value == key), None)
    return node


def filled(node):
    return isinstance(node, yaml.CollectionNode) and node.value


def node_of(value):
    return yaml.compose(json.dumps(value))


def add_keys(resource, kind, values):
    """One without data is a placeholder, and would be none with a key in it."""
    field = next((f for f in ("data", "stringData") if filled(child(resource, f))), None)
    if not field or child(resource, "immutable"):
        return False
    if (kind, field) == ("Secret", "data"):
        values = {k: base64.b64encode(v.encode()).decode() for k, v in values.items()}
    child(resource, field).value += node_of(values).value
    return True


def add_variables(resource, values):
    container = child(resource, "spec", "template", "spec", "containers").value[0]
    added = node_of([{"name": name, "value": value} for name, value in values.items()])
    if filled(child(container, "env")):
        added.value[:0] = child(container, "env").value
    container.value = [(k, v) for k, v in container.value if k.value != "env"]
    container.value.append((node_of("env"), added))
    return True


def change(resource, generated, setting):
    """The first version has the setting only as a key, so that the second adds the variable."""
    kind = child(resource, "kind").value
    if kind in HOLDERS:
        return add_keys(resource, kind, {SETTING: setting or "first", GENERATED: generated})
    if kind in WORKLOADS and child(resource, "apiVersion").value == "apps/v1":
        return add_variables(
            resource, ({SETTING: setting} if setting else {}) | {GENERATED: generated}
        )
    return False


def version_of(document, generated, setting=None):
    """It edits nodes, since Python would read some of the scalars otherwise than Go does."""
    root = yaml.compose(document)
    items = child(root, "items")
    changed = [change(r, generated, setting) for r in (items.value if filled(items) else [root])]
    source = "".join(line for line in document.splitlines(True)[:1] if line.startswith("#"))
    return source + yaml.serialize(root, width=float("inf")) if any(changed) else document


def probes_of(resource):
    """The setting and the generated value of a resource, as rendered or as stored."""
    if resource["kind"] in WORKLOADS and resource["apiVersion"] == "apps/v1":
        variables = resource["spec"]["template"]["spec"]["containers"][0].get("env") or ()
        values = {variable["name"]: variable.get("value") for variable in variables}
    else:
        values = dict(resource.get("data") or {}) if resource["kind"] in HOLDERS else {}
    probes = [values.get(key) for key in (SETTING, GENERATED)]
    if resource["kind"] == "Secret":
        plain = resource.get("stringData") or {}
        return [
            base64.b64decode(probe).decode() if probe else plain.get(key)
            for key, probe in zip((SETTING, GENERATED), probes, strict=True)
        ]
    return probes
