"""The live suite's Argo CD on a real node, with a repo-server pod patched as the docs say."""

import atexit
import contextlib
import functools
import json
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor

import node
from images import ARGOCD_IMAGE

from argocd import NAMESPACE, ArgoCD
from control_plane import KUBECTL
from doc_commands import commands
from play import NAMESPACES
from support import ROOT, TOOLS, Test

REPO_SERVER = "deployment/argocd-repo-server"
RESTRICTED = {"pod-security.kubernetes.io/enforce": "restricted"}
# The API server's record of who has patched a Job.
AUDIT_POLICY = {
    "apiVersion": "audit.k8s.io/v1",
    "kind": "Policy",
    "omitStages": ["RequestReceived"],
    "rules": [
        {
            "level": "Metadata",
            "verbs": ["patch"],
            "resources": [{"group": "batch", "resources": ["jobs"]}],
        }
    ],
}


class Cluster(ArgoCD):
    address = node.ADDRESS

    def __init__(self, stack):
        node.prepare_namespaces()
        super().__init__(stack, kinds=["ops.example.com/v1/Alert"])

    def start_api(self, etcd, port):
        (self.folder / "audit.json").write_text(json.dumps(AUDIT_POLICY))
        self.api_flags = {
            "service-cluster-ip-range": node.SERVICES,
            "kubelet-preferred-address-types": "InternalIP",
            "audit-policy-file": self.folder / "audit.json",
            "audit-log-path": self.folder / "audit.log",
        }
        super().start_api(etcd, port)

    def start_node(self):
        return node.Node(self)

    def start_controllers(self):
        self.controllers = ["*"]
        super().start_controllers()

    def kubectl(self, *args, input=None):
        options = {"env": self.env, "cwd": ROOT, "capture_output": True, "text": True}
        done = subprocess.run([KUBECTL, *args], input=input, **options)
        if done.returncode:
            raise RuntimeError(f"kubectl {args}: {done.stderr}")
        return done.stdout

    def start_repo_server(self, env, redis):
        served = {"base-path": self.folder, "listen": self.address}
        self.start("git", served, "daemon", "--export-all", "--reuseaddr")
        self.kubectl("create", "secret", "generic", "argocd-redis", "--from-literal=auth=")
        core = f"/api/v1/namespaces/{NAMESPACE}"
        address = {"data": {"redis.server": redis}}
        self.request(f"{core}/configmaps/argocd-cmd-params-cm", address, "PATCH")
        self.kubectl("label", "namespace", NAMESPACE, *map("=".join, RESTRICTED.items()))
        # No registry is there to ask for a newer image.
        manifests = self.kubectl("kustomize", TOOLS / "live/repo-server")
        manifests = manifests.replace(ARGOCD_IMAGE.partition(":")[0] + ":latest", ARGOCD_IMAGE)
        self.kubectl(
            "create", "--filename=-", input=manifests.replace(": Always", ": IfNotPresent")
        )
        with self.repo_server_stopped():
            for command in commands(ROOT / "docs/routes.md"):
                if command.startswith("kubectl -n argocd patch deployment"):
                    self.kubectl(*shlex.split(command)[1:])
        service = self.request(f"{core}/services/argocd-repo-server")
        return {"repo-server": f"{service['spec']['clusterIP']}:8081"}

    @contextlib.contextmanager
    def repo_server_stopped(self):
        """In a rolling update the old pod would go on answering, also to `kubectl logs`."""
        self.kubectl("scale", REPO_SERVER, "--replicas=0")
        self.kubectl("delete", "replicasets", "--all", "--cascade=foreground")
        yield
        self.kubectl("scale", REPO_SERVER, "--replicas=1")
        try:
            self.kubectl("rollout", "status", REPO_SERVER, "--timeout=120s")
        except RuntimeError as error:
            error.add_note(self.kubectl("get", "events"))
            raise

    def git_url(self, repository):
        return f"git://{self.address}/{repository.relative_to(self.folder)}"

    def patchers(self, namespace, job):
        """The users that have patched a Job."""
        events = map(json.loads, (self.folder / "audit.log").read_text().splitlines())
        path = f"/apis/batch/v1/namespaces/{namespace}/jobs/{job}"
        return {e["user"]["username"] for e in events if e["requestURI"].partition("?")[0] == path}


@functools.cache
def shared_cluster():
    with contextlib.ExitStack() as stack:
        cluster = Cluster(stack)
        atexit.register(stack.pop_all().close)
        return cluster


class ContainerTest(Test):
    """All tests share one cluster. Each route has a namespace of its own, under restricted Pod
    Security."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.cluster = shared_cluster()
        # A play mostly waits for pods, so the plays of a class run side by side.
        cls.pool = cls.enterClassContext(ThreadPoolExecutor(8))

    @classmethod
    def open_route(cls, kind, **options):
        namespace = next(NAMESPACES)
        cls.cluster.add_namespace(namespace, RESTRICTED)
        route = kind(cls.cluster, namespace, namespace, **options)
        cls.addClassCleanup(cls.cluster.kubectl, "delete", "namespace", namespace, "--wait=false")
        cls.addClassCleanup(route.end)
        return route
