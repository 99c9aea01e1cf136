"""etcd, kube-apiserver, kube-controller-manager and the fake kubelet, on loopback."""

import contextlib
import functools
import json
import os
import secrets
import shutil
import socket
import ssl
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

from kubelet import Kubelet
from support import TOOLS

LOOPBACK = "127.0.0.1"
CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
KUBECTL = TOOLS / "main/bin/kubectl"
CONTROLLERS = """clusterrole-aggregation daemonset deployment disruption garbagecollector job
namespace pvc-protection pv-protection replicaset root-ca-cert-publisher serviceaccount
statefulset ttl-after-finished""".split()
FOR_FAKE_NODE = {
    "endpoint-reconciler-type": "none",
    "service-cluster-ip-range": "127.77.0.0/16",
    # Webhooks would call out, and the taint would keep pods off a node that has no kubelet.
    "disable-admission-plugins": (
        "MutatingAdmissionWebhook,ValidatingAdmissionWebhook,TaintNodesByCondition"
    ),
}


def free_ports(count):
    with contextlib.ExitStack() as stack:
        servers = [stack.enter_context(socket.create_server((LOOPBACK, 0))) for _ in range(count)]
        return [server.getsockname()[1] for server in servers]


def any_content_crd(api_version, kind):
    group, version = api_version.split("/")
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    # Argo CD's health check of CloudNativePG fails on an object that has no status yet.
    status = {"type": "object", "default": {}, "x-kubernetes-preserve-unknown-fields": True}
    schema["openAPIV3Schema"]["properties"] = {"status": status}
    served = {"name": version, "served": True, "storage": True, "schema": schema}
    approval = {"api-approved.kubernetes.io": "unapproved, for tests"}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{kind.lower()}s.{group}", "annotations": approval},
        "spec": {
            "group": group,
            "scope": "Cluster"
            if kind.startswith("Cluster") and kind != "Cluster"
            else "Namespaced",
            "names": {"kind": kind, "plural": f"{kind.lower()}s"},
            "versions": [{**served, "subresources": {"status": {}}}],
        },
    }


class ControlPlane:
    # tests/containers/node.py overrides these and start_node(), to have a real node.
    address = LOOPBACK
    api_flags = FOR_FAKE_NODE

    def __init__(self, stack, more_controllers=(), kinds=()):
        """Everything that it starts ends with `stack`. `kinds` are there before any controller."""
        if not os.environ.get("HOOK2WAVE_ISOLATED"):
            sys.exit("start this through tests/live/isolated, as make test-live does")
        self.controllers = [*CONTROLLERS, *more_controllers]
        self.stack = stack
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.log = stack.enter_context((self.folder / "log").open("a"))
        stack.callback(self.keep_logs)
        self.token = secrets.token_hex()
        client, peer, port = free_ports(3)
        self.url = f"https://{self.address}:{port}"
        self.start_etcd(f"http://{LOOPBACK}:{client}", f"http://{LOOPBACK}:{peer}")
        self.start_api(f"http://{LOOPBACK}:{client}", port)
        self.wait_for("/readyz")
        self.write_kubeconfig()
        self.env = {"HOME": str(self.folder), "TMPDIR": str(self.folder)}
        self.env |= {"KUBECONFIG": str(self.kubeconfig), "PATH": str(KUBECTL.parent)}
        self.add_kinds(*kinds)
        self.start_controllers()
        self.kubelet = self.start_node()

    def start_node(self):
        return Kubelet(self.stack, [self.kubeconfig, KUBECTL], self.env, self.log)

    def keep_logs(self):
        if target := os.environ.get("LOGS"):
            Path(target).mkdir(parents=True, exist_ok=True)
            for log in self.folder.glob("*log"):
                shutil.copy(log, target)

    def start(self, program, flags, *words, env=None, log=None):
        command = [program, *words, *(f"--{flag}={value}" for flag, value in flags.items())]
        log = log or self.log
        process = subprocess.Popen(command, stdout=log, stderr=log, env=env, cwd=self.folder)
        self.stack.callback(process.wait)
        self.stack.callback(process.kill)
        return process

    def start_etcd(self, client, peer):
        flags = {"data-dir": self.folder / "etcd", "initial-cluster": f"default={peer}"}
        flags.update(dict.fromkeys(["listen-client-urls", "advertise-client-urls"], client))
        flags.update(dict.fromkeys(["listen-peer-urls", "initial-advertise-peer-urls"], peer))
        self.start("etcd", flags)

    def start_api(self, etcd, port):
        key, tokens = self.folder / "key.pem", self.folder / "tokens.csv"
        subprocess.run(["openssl", "genrsa", "-out", key, "2048"], check=True, stderr=self.log)
        tokens.write_text(f"{self.token},admin,1,system:masters\n")
        flags = {
            "etcd-servers": etcd,
            "cert-dir": self.folder,
            "secure-port": port,
            "bind-address": self.address,
            "advertise-address": self.address,
            "token-auth-file": tokens,
            "authorization-mode": "RBAC",
            "service-account-key-file": key,
            "service-account-signing-key-file": key,
            "service-account-issuer": "https://localhost",
            "allow-privileged": "true",
            "enable-priority-and-fairness": "false",
            # Streamed lists stall on an etcd as old as Debian's.
            "feature-gates": "WatchList=false",
        }
        self.start(TOOLS / "main/bin/kube-apiserver", flags | self.api_flags)

    def start_controllers(self):
        flags = {"kubeconfig": self.kubeconfig, "controllers": ",".join(self.controllers)}
        flags["service-account-private-key-file"] = self.folder / "key.pem"
        flags["root-ca-file"] = self.folder / "apiserver.crt"
        flags.update({"secure-port": 0, "leader-elect": "false"})
        flags.update({"kube-api-qps": 1000, "kube-api-burst": 1000})
        self.start(TOOLS / "main/bin/kube-controller-manager", flags)

    @functools.cached_property
    def opener(self):
        context = ssl.create_default_context(cafile=self.folder / "apiserver.crt")
        return urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=context)
        )

    def open(self, path, body=None, method=None, timeout=60):
        """A GET, or with a body a POST, unless `method` names another. A PATCH merges."""
        content = "application/merge-patch+json" if method == "PATCH" else "application/json"
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": content}
        data = json.dumps(body).encode() if body else None
        request = urllib.request.Request(self.url + path, data, headers, method=method)
        return self.opener.open(request, timeout=timeout)

    def request(self, path, body=None, method=None):
        with self.open(path, body, method) as response:
            return json.load(response)

    def wait_for(self, path):
        for _ in range(600):
            with contextlib.suppress(OSError), self.open(path):
                return
            time.sleep(0.1)
        raise RuntimeError(f"{path} never answered:\n" + (self.folder / "log").read_text()[-3000:])

    def add_namespace(self, name, labels=None):
        self.request("/api/v1/namespaces", {"metadata": {"name": name, "labels": labels}})
        self.wait_for(f"/api/v1/namespaces/{name}/serviceaccounts/default")

    def add_kinds(self, *kinds):
        """For each "GROUP/VERSION/Kind" a CRD that takes any content, in place of an operator's."""
        crds = [any_content_crd(*kind.rsplit("/", 1)) for kind in kinds]
        for crd in crds:
            with contextlib.suppress(urllib.error.HTTPError):  # another run has added it
                self.request(CRDS, crd)
        if names := [crd["metadata"]["name"] for crd in crds]:
            self.await_discovery(names)
            # Argo CD's cache looks for new kinds only when a CRD changes, and discovery can lag
            # behind a CRD's last change.
            touch = {"metadata": {"annotations": {"discovered": secrets.token_hex(4)}}}
            self.request(f"{CRDS}/{names[0]}", touch, "PATCH")

    def await_discovery(self, names):
        command = [KUBECTL, "api-resources", "--output", "name"]
        for _ in range(300):
            served = subprocess.run(command, env=self.env, capture_output=True, text=True).stdout
            if set(names) <= set(served.split()):
                return
            time.sleep(0.2)
        raise RuntimeError(f"the API server never served all of {names}")

    def await_collector(self, api_version, kind):
        """The garbage collector learns of a kind within 30 s. Until then no prune of it ends."""
        path = f"/apis/{api_version}/namespaces/default/{kind.lower()}s"
        probe = {"apiVersion": api_version, "kind": kind, "metadata": {"generateName": "probe-"}}
        name = self.request(path, probe)["metadata"]["name"]
        self.request(f"{path}/{name}", {"propagationPolicy": "Foreground"}, "DELETE")
        for _ in range(240):
            if not self.request(path)["items"]:
                return
            time.sleep(0.5)
        raise RuntimeError(f"the garbage collector never learnt of {kind}")

    def write_kubeconfig(self):
        cluster = {"server": self.url, "certificate-authority": str(self.folder / "apiserver.crt")}
        # Argo CD takes this namespace for its own.
        context = {"cluster": "test", "user": "test", "namespace": "argocd"}
        config = {
            "current-context": "test",
            "clusters": [{"name": "test", "cluster": cluster}],
            "users": [{"name": "test", "user": {"token": self.token}}],
            "contexts": [{"name": "test", "context": context}],
        }
        self.kubeconfig = self.folder / "kubeconfig"
        self.kubeconfig.write_text(json.dumps({"apiVersion": "v1", "kind": "Config", **config}))
