"""One installation of Argo CD on a control plane, and a watch on its Applications."""

import contextlib
import gzip
import json
import re
import subprocess
import threading
import time
from http.client import HTTPException

from control_plane import KUBECTL, LOOPBACK, ControlPlane, free_ports
from repo_server import ARGOCD, SYSTEM_PATH, RepoServer, await_start, is_listening
from support import TOOLS

NAMESPACE = "argocd"
API = f"/apis/argoproj.io/v1alpha1/namespaces/{NAMESPACE}"
APPLICATIONS = f"{API}/applications"
EVERYTHING = {
    "sourceRepos": ["*"],
    "destinations": [{"server": "*", "namespace": "*"}],
    "clusterResourceWhitelist": [{"group": "*", "kind": "*"}],
}
OPERATION_QUEUE = r'workqueue_(\w+)\{[^}]*"app_operation_processing_queue"[^}]*\} (\S+)'
# These shorten waits and lift rate limits, and change no decision. The pause after each wave has to
# stay: without it, Argo CD's cache can still show a hook's previous Job, whose success then counts.
QUICK_ENV = {
    "ARGOCD_K8S_CLIENT_QPS": "1000",
    "ARGOCD_K8S_CLIENT_BURST": "1000",
    "ARGOCD_CLUSTER_CACHE_BATCH_EVENTS_PROCESSING": "false",
    "GOGC": "400",
}
QUICK_FLAGS = {
    "self-heal-timeout-seconds": 2,
    "self-heal-backoff-timeout-seconds": 0,
    "repo-error-grace-period-seconds": 0,
    "enable-k8s-event": "none",
    "operation-processors": 30,
}


class ArgoCD(ControlPlane):
    def __init__(self, stack, tracking="annotation", kinds=()):
        super().__init__(stack, kinds=kinds)
        self.configure(tracking)
        env = {"ARGOCD_GPG_ENABLED": "false", **QUICK_ENV}
        for name in ("SSH_DATA_PATH", "TLS_DATA_PATH", "GNUPGHOME"):
            (self.folder / name).mkdir()
            env[f"ARGOCD_{name}"] = str(self.folder / name)
        redis = self.start_redis()
        self.start_controller(env, {"redis": redis, **self.start_repo_server(env, redis)})
        self.watchers, self.has_ended = {}, threading.Event()
        stack.callback(self.has_ended.set)
        threading.Thread(target=self.watch, daemon=True).start()

    def start_repo_server(self, env, redis):
        """Gives the controller's flags for it."""
        self.repo_server = RepoServer(self, env, redis)
        return {
            "repo-server": f"{LOOPBACK}:{self.repo_server.port}",
            "repo-server-plaintext": "true",
        }

    def git_url(self, repository):
        return f"file://{repository}"

    def configure(self, tracking):
        self.add_namespace(NAMESPACE)
        apply = [KUBECTL, "apply", "--server-side", "--filename", TOOLS / "live/manifests"]
        subprocess.run(apply, env=self.env, check=True, stdout=self.log)
        core = f"/api/v1/namespaces/{NAMESPACE}"
        settings = {
            "application.resourceTrackingMethod": tracking,
            "kustomize.buildOptions": "--enable-helm",
        }
        self.request(f"{core}/configmaps/argocd-cm", {"data": settings}, "PATCH")
        key = {"stringData": {"server.secretkey": self.token}}
        self.request(f"{core}/secrets/argocd-secret", key, "PATCH")
        self.wait_for(f"{API}/appprojects")
        project = {"apiVersion": "argoproj.io/v1alpha1", "kind": "AppProject", "spec": EVERYTHING}
        self.request(f"{API}/appprojects", project | {"metadata": {"name": "default"}})

    def start_redis(self):
        (port,) = free_ports(1)
        options = ["--bind", self.address, "--port", str(port), "--protected-mode", "no"]
        redis = self.start("redis-server", {}, *options, "--save", "")
        await_start(redis, lambda: is_listening(port, self.address))
        self.redis_cli = ["redis-cli", "--raw", "-h", self.address, "-p", str(port)]
        return f"{self.address}:{port}"

    def cached(self, pattern):
        """What the controller keeps for its UI under that key."""
        key = subprocess.check_output([*self.redis_cli, "keys", pattern], text=True).strip()
        value = subprocess.check_output([*self.redis_cli, "get", key])
        return json.loads(gzip.decompress(value.removesuffix(b"\n")))

    def start_controller(self, env, servers):
        (metrics,) = free_ports(1)
        self.metrics = f"http://{LOOPBACK}:{metrics}/metrics"
        flags = {**servers, "metrics-port": metrics, **QUICK_FLAGS}
        env = self.env | env | {"ARGOCD_FAKE_IN_CLUSTER": "true", "PATH": SYSTEM_PATH}
        log = self.stack.enter_context((self.folder / "controller.log").open("w"))
        controller = self.start(ARGOCD, flags, "controller", env=env, log=log)
        await_start(controller, lambda: is_listening(metrics))

    def await_operation_queue(self):
        """Until the controller has ended each turn at a sync that was due by now."""
        start = time.monotonic()
        while True:
            time.sleep(1.1)
            with self.opener.open(self.metrics, timeout=60) as response:
                gauges = dict(re.findall(OPERATION_QUEUE, response.read().decode()))
            longest = float(gauges["longest_running_processor_seconds"])
            if float(gauges["depth"]) == 0 and longest < time.monotonic() - start - 0.5:
                return

    def watch(self):
        """Calls `watchers[name]` with each new state of that Application, or None at its end."""
        path = f"{APPLICATIONS}?watch=true&timeoutSeconds=86400"
        # A chart that updates the Application CRD ends the watch, and the next may be refused.
        while not self.has_ended.wait(0.1):
            with (
                contextlib.suppress(OSError, HTTPException),
                self.open(path, timeout=None) as events,
            ):
                for event in map(json.loads, events):
                    body = event["object"]
                    if tell := self.watchers.get(body["metadata"].get("name")):
                        tell(None if event["type"] == "DELETED" else body)
