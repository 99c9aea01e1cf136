"""Generated inputs. Each function takes a size, and makes one thing that many times."""

import json

ACCOUNT = """---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {name}
"""
SECRET = """---
# Source: shop/templates/secret.yaml
apiVersion: v1
kind: Secret
metadata:
  name: {name}
  labels:
    app.kubernetes.io/name: shop
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
stringData:
  password: filler
"""
BINDING = """---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {name}
roleRef: {{kind: Role, name: shop}}
subjects:
  - {{kind: ServiceAccount, name: {account}}}
"""
RUNNER = """---
# Source: shop/templates/pods.yaml
apiVersion: {version}
kind: {kind}
metadata:
  name: {name}
  labels:
    app.kubernetes.io/name: shop
    app.kubernetes.io/instance: shop
  annotations: {notes}
spec:
  template:
    spec:
      serviceAccountName: {account}
      initContainers:
        - name: wait
          image: example.com/wait:1
          args: [job, {awaits}]
      containers:
        - name: main
          image: example.com/shop:1
          envFrom:
            - secretRef:
                name: {account}
"""
DEFINITION = """---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets{number}.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {{kind: Widget{number}, plural: widgets{number}}}
  versions:
    - name: v1
      schema:
        openAPIV3Schema:
          properties:
"""
FIELD = """            field{number}:
              description: |-
                What this field means, at the length at which operators describe
                their fields, which is most of what a large render holds.
              type: string
"""
APPLICATION = "{apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {project: a}}"
WIDGET = "apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: a\n  annotations:\n"
HOOKED_WIDGET = WIDGET + "    helm.sh/hook: pre-install\n"


def repeat(template, count):
    return "".join(template.format(name=f"n{i}", number=i, account="n0") for i in range(count))


def job(name, account, events, weight):
    notes = f'{{helm.sh/hook: "{events}", helm.sh/hook-weight: "{weight}"}}'
    fields = {"name": name, "account": account, "notes": notes, "awaits": "nothing"}
    return RUNNER.format(version="batch/v1", kind="Job", **fields)


def deployment(name, account, awaits):
    fields = {"name": name, "account": account, "notes": "{}", "awaits": awaits}
    return RUNNER.format(version="apps/v1", kind="Deployment", **fields)


def release(count):
    """In fives: an account, its Secret and binding, a hook Job, and a workload that awaits it."""
    parts = []
    for i in range(count // 5):
        name, events = f"part{i}", ("pre-install,pre-upgrade", "post-install,post-upgrade")[i % 2]
        parts += [ACCOUNT.format(name=name), SECRET.format(name=name)]
        parts += [BINDING.format(name=name, account=name), job(f"{name}-job", name, events, i % 50)]
        parts.append(deployment(name, name, f"{name}-job"))
    return "".join(parts)


def definitions(count):
    return "".join(DEFINITION.format(number=i) + repeat(FIELD, 400) for i in range(count))


def keys(count):
    return HOOKED_WIDGET + repeat("    {name}: x\n", count)


def numbers_to_quote(count):
    return HOOKED_WIDGET + repeat("    {name}: {number}\n", count)


def repairs(count):
    return HOOKED_WIDGET + repeat("    {name}: |\n", count) + "spec: {}\n"


def twins(count):
    return SECRET.format(name="one") * count


def hooks(count):
    jobs = (job(f"j{i}", "n0", "post-install", i) for i in range(count))
    return ACCOUNT.format(name="n0") + deployment("a", "n0", f"j{count - 1}") + "".join(jobs)


def install_hooks(count):
    return "".join(job(f"j{i}", "n0", "pre-install", i) for i in range(count))


def bindings(count):
    """Every Job needs every binding."""
    jobs = (job(f"j{i}", "n0", "pre-install", -i) for i in range(count))
    return ACCOUNT.format(name="n0") + repeat(BINDING, count) + "".join(jobs)


def list_items(count):
    item = "- kind: Secret\n  metadata:\n    name: {name}\n    annotations:\n"
    return "kind: List\nitems:\n" + repeat(item + "      helm.sh/hook: pre-install\n", count)


def rules(count, **keys):
    """The config for `secrets`, with a rule for each."""
    each = [{"match": {"name": f"n{i}"}, "wave": 1, **keys} for i in range(count)]
    return json.dumps({"rules": each})


def wildcard_rules(count):
    return json.dumps({"rules": [{"match": {"name": f"n{i}-*"}, "wave": 1} for i in range(count)]})


def shared_annotations(count):
    first = (
        "- kind: Role\n  metadata:\n    name: a\n    annotations: &a {helm.sh/hook: pre-install}\n"
    )
    item = "- kind: Role\n  metadata:\n    name: {name}\n    annotations: *a\n"
    return "kind: List\nitems:\n" + first + repeat(item, count)


def two_lists(count):
    """A second render for `secrets`, whose items alternate between the Lists."""
    items = [{"kind": "Secret", "metadata": {"name": f"n{i}"}} for i in range(count)]
    return "".join(f"---\n{json.dumps({'kind': 'List', 'items': items[i::2]})}\n" for i in (0, 1))


def secrets(count):
    return repeat(SECRET, count)


def install_secrets(count):
    """Each needs its own ignoreDifferences."""
    return secrets(count).replace("pre-install,pre-upgrade", "pre-install")


def both_sides(count):
    return secrets(count) + "".join(
        f"---\n{{apiVersion: v1, kind: ConfigMap, metadata: {{name: c{i}}}}}\n"
        for i in range(count)
    )


def before_rules(count):
    return "rules:\n" + "".join(
        f"- {{match: {{name: c{i}}}, before: {{kind: Secret}}}}\n" for i in range(count)
    )


def broad_rules(_):
    """As many at either size, since each is tried on each resource."""
    return "rules:\n" + "".join(f"- {{match: {{}}, labels: {{team: t{i}}}}}\n" for i in range(1000))


def applications(count, path):
    source = f"{{repoURL: 'https://git.example.com/a', path: {path}}}"
    spec = f"{{destination: {{namespace: shop}}, source: {source}}}"
    return "".join(
        f"---\n{{apiVersion: argoproj.io/v1alpha1, kind: Application, "
        f"metadata: {{name: a{i}}}, spec: {spec}}}\n"
        for i in range(count)
    )
