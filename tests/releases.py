"""Short ways to write the resources of a release."""

ARGO = "argocd.argoproj.io/"
WAVE, HOOK, POLICY = ARGO + "sync-wave", ARGO + "hook", ARGO + "hook-delete-policy"
OPTIONS = ARGO + "sync-options"
ROLE, HELD = "hook2wave/role", "hook2wave/held-for"
DEPENDS_ON = "config.kubernetes.io/depends-on"
PRE, POST = "pre-install,pre-upgrade", "post-install,post-upgrade"
SUCCEEDED = "before-hook-creation,hook-succeeded"
CLAIM = "PersistentVolumeClaim"

RBAC = "rbac.authorization.k8s.io/v1"
API_VERSIONS = {
    "ArangoDeployment": "database.arangodb.com/v1",
    "Certificate": "cert-manager.io/v1",
    "ClusterRole": RBAC,
    "ClusterRoleBinding": RBAC,
    "CronJob": "batch/v1",
    "CustomResourceDefinition": "apiextensions.k8s.io/v1",
    "Deployment": "apps/v1",
    "ExternalSecret": "external-secrets.io/v1",
    "HorizontalPodAutoscaler": "autoscaling/v2",
    "Ingress": "networking.k8s.io/v1",
    "StatefulSet": "apps/v1",
    "StorageClass": "storage.k8s.io/v1",
    "ValidatingWebhookConfiguration": "admissionregistration.k8s.io/v1",
    "Issuer": "cert-manager.io/v1",
    "Job": "batch/v1",
    "PriorityClass": "scheduling.k8s.io/v1",
    "Role": RBAC,
    "RoleBinding": RBAC,
    "Schedule": "velero.io/v1",
    "SealedSecret": "bitnami.com/v1alpha1",
    "SecretProviderClass": "secrets-store.csi.x-k8s.io/v1",
    "Widget": "example.com/v1",
    "Workflow": "argoproj.io/v1alpha1",
}


def thing(kind, name, hook=None, weight=None, policy=None, notes=None, meta=None, **fields):
    helm = {"helm.sh/hook": hook, "helm.sh/hook-weight": weight}
    helm["helm.sh/hook-delete-policy"] = policy
    annotations = {key: str(value) for key, value in helm.items() if value is not None}
    annotations.update(notes or {})
    metadata = {**({"name": name} if name else {}), **(meta or {})}
    if annotations:
        metadata["annotations"] = annotations
    body = {"apiVersion": API_VERSIONS.get(kind, "v1"), "kind": kind, "metadata": metadata}
    return {**body, **fields}


def runner(kind, name, *hook, pod=None, container=None, spec=None, **rest):
    pod = {"containers": [{"name": "main", "image": "app:1", **(container or {})}], **(pod or {})}
    template = {"metadata": {"labels": {"app": name}}} if kind != "Job" else {}
    return thing(
        kind, name, *hook, spec={**(spec or {}), "template": {**template, "spec": pod}}, **rest
    )


def job(name, *hook, **rest):
    return runner("Job", name, *hook, **rest)


def app(name="app", **rest):
    return runner("Deployment", name, **rest)


def secret(name, *hook, **rest):
    return thing("Secret", name, *hook, stringData={"password": "hunter2"}, **rest)


def binding(name, account, role, *hook, kind="RoleBinding", role_kind="Role", **rest):
    subject = {"kind": "ServiceAccount", "name": account} if isinstance(account, str) else account
    reference = {"apiGroup": RBAC.split("/")[0], "kind": role_kind, "name": role}
    return thing(kind, name, *hook, roleRef=reference, subjects=[subject], **rest)


def crd(*hook, scope="Namespaced", **rest):
    spec = {"group": "example.com", "names": {"kind": "Widget"}, "scope": scope}
    return thing("CustomResourceDefinition", "widgets.example.com", *hook, spec=spec, **rest)


def volume(**source):
    return {"volumes": [{"name": "v", **source}]}


def mounts(name):
    return volume(secret={"secretName": name})


def claims(name):
    return volume(persistentVolumeClaim={"claimName": name})


def account(name):
    return {"serviceAccountName": name}


def init(*args, name="gate"):
    return {"initContainers": [{"name": name, "args": list(args)}]}


def script(text):
    return {"command": ["sh", "-c", text]}


def rights(name, resource, *hook, **more):
    """A role, and its binding to the ServiceAccount of that name."""
    allowed = {"apiGroups": ["*"], "resources": [resource], "verbs": ["get", "patch"], **more}
    return [thing("Role", name, *hook, rules=[allowed]), binding(name, name, name, *hook)]


def service(name, port=80, **spec):
    return thing(
        "Service", name, spec={"selector": {"app": name}, "ports": [{"port": port}], **spec}
    )


def webhook(backend, *hook, ca=None, **fields):
    guarded = {"apiGroups": ["example.com"], "operations": ["CREATE"], "resources": ["widgets"]}
    client = {"service": {"name": backend}, **({} if ca is None else {"caBundle": ca})}
    entry = {"clientConfig": client, "rules": [guarded], **fields}
    return thing("ValidatingWebhookConfiguration", "guard", *hook, webhooks=[entry])


def rule(match, **keys):
    return {"rules": [{"match": match, **keys}]}


def wave_of(resource):
    wave = resource["metadata"].get("annotations", {}).get(WAVE)
    return None if wave is None else int(wave)


def custom(api_version, kind, name, *hook, **spec):
    return {**thing(kind, name, *hook, spec=spec), "apiVersion": api_version}


def variable(name, value):
    return {"env": [{"name": name, "value": value}]}


def application(name="shop", notes=None, **spec):
    body = thing(
        "Application", name, notes=notes, spec={"destination": {"namespace": "demo"}, **spec}
    )
    return body | {"apiVersion": "argoproj.io/v1alpha1"}


def held(result):
    """By a Job's name, the operation for which it is held."""
    marks = {r["metadata"]["name"]: r["metadata"].get("annotations", {}) for r in result.values()}
    return {name: notes[HELD] for name, notes in marks.items() if HELD in notes}
