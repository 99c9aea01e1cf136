"""One real node: containerd, the kubelet, the scheduler, kube-proxy, cluster DNS and volumes."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from images import IMAGES, PAUSE_IMAGE

from releases import thing
from repo_server import await_start
from support import TOOLS, dump

ADDRESS, PODS, SERVICES = "10.88.0.1", "10.88.0.0/16", "10.89.0.0/24"
BIN = TOOLS / "main/bin"
# Where the node's programs write. Each gets an empty folder that ends with the tests.
OWN_FOLDERS = ("/run", "/var/lib", "/var/log", "/opt", "/tmp")
SOCKET = Path("/run/containerd/containerd.sock")
VOLUMES = 16
# Nothing more will happen once no pod has changed for so long: with one under way, and with none.
QUIET_SECONDS = {True: 40, False: 15}

NETWORK = {
    "cniVersion": "1.0.0",
    "name": "pods",
    "type": "bridge",
    "bridge": "pods",
    "isGateway": True,
    "hairpinMode": True,
    "ipam": {"type": "host-local", "subnet": PODS, "routes": [{"dst": SERVICES, "gw": ADDRESS}]},
}
# A user namespace can set up no control groups, no AppArmor and no lower OOM score.
CONTAINERD = f"""version = 2
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "{PAUSE_IMAGE}"
cni = {{bin_dir = "/usr/lib/cni", conf_dir = "/run/networks"}}
disable_cgroup = true
disable_hugetlb_controller = true
disable_apparmor = true
restrict_oom_score_adj = true
"""
KUBELET = {
    "apiVersion": "kubelet.config.k8s.io/v1beta1",
    "kind": "KubeletConfiguration",
    "containerRuntimeEndpoint": f"unix://{SOCKET}",
    "address": ADDRESS,
    "clusterDNS": [ADDRESS],
    "clusterDomain": "cluster.local",
    "resolvConf": "",
    "authentication": {"anonymous": {"enabled": True}, "webhook": {"enabled": False}},
    "authorization": {"mode": "AlwaysAllow"},
    "featureGates": {"KubeletInUserNamespace": True},
    "cgroupsPerQOS": False,
    "enforceNodeAllocatable": [],
    "failCgroupV1": False,
    "failSwapOn": False,
    "localStorageCapacityIsolation": False,
    "evictionHard": {},
    "imageGCHighThresholdPercent": 100,
    "volumePluginDir": "/run/volume-plugins",
}
PROXY = {
    "apiVersion": "kubeproxy.config.k8s.io/v1alpha1",
    "kind": "KubeProxyConfiguration",
    "mode": "nftables",
    "bindAddress": ADDRESS,
    "clusterCIDR": PODS,
    "nftables": {"masqueradeAll": True},
    # Zero leaves the machine's settings alone.
    "conntrack": {"maxPerCore": 0, "tcpEstablishedTimeout": "0s", "tcpCloseWaitTimeout": "0s"},
}


def prepare_namespaces():
    """Before anything listens on ADDRESS."""
    if os.environ.get("HOOK2WAVE_ISOLATED") != "unprivileged":
        sys.exit("start this through tests/containers/unprivileged.py, as make does")
    commands = ["hostname node", "mount --make-rshared /"]
    commands += [f"mount -t tmpfs none {folder}" for folder in OWN_FOLDERS]
    commands += ["ip link set lo up", "ip link add pods up type bridge"]
    commands += [f"ip address add {ADDRESS}/16 dev pods", f"ip route add {SERVICES} dev pods"]
    for command in commands:
        subprocess.run(command.split(), check=True)
    Path("/proc/sys/net/ipv4/ip_forward").write_text("1")


def volume(number):
    folder = Path(f"/var/lib/volumes/{number}")
    folder.mkdir(parents=True)
    here = {"key": "kubernetes.io/hostname", "operator": "In", "values": ["node"]}
    spec = {
        "storageClassName": "local",
        "accessModes": ["ReadWriteOnce"],
        "capacity": {"storage": "1Gi"},
        "local": {"path": str(folder)},
        "nodeAffinity": {"required": {"nodeSelectorTerms": [{"matchExpressions": [here]}]}},
    }
    return thing("PersistentVolume", f"volume-{number}", spec=spec)


def is_under_way(pod):
    """A Job's pod is until it ends, and any other until it is ready."""
    conditions = {c["type"]: c["status"] for c in pod["status"].get("conditions", ())}
    if pod["spec"]["restartPolicy"] == "Always":
        return conditions.get("Ready") != "True"
    return pod["status"]["phase"] in ("Pending", "Running")


class Node:
    def __init__(self, cluster):
        self.cluster, self.last_seen = cluster, {}
        self.start_containerd()
        self.start_kubernetes()
        self.add_storage()
        cluster.wait_for("/api/v1/nodes/node")
        cluster.kubectl("wait", "--for=condition=Ready", "node/node", "--timeout=90s")

    def start(self, program, config_flag, config, **flags):
        name = Path(program).name
        file = self.cluster.folder / f"{name}.conf"
        file.write_text(config if isinstance(config, str) else json.dumps(config))
        log = self.cluster.stack.enter_context(file.with_suffix(".log").open("w"))
        return self.cluster.start(program, {config_flag: file, **flags}, log=log)

    def start_containerd(self):
        Path("/run/networks").mkdir()
        Path("/run/networks/pods.conf").write_text(json.dumps(NETWORK))
        await_start(self.start("containerd", "config", CONTAINERD), SOCKET.exists)
        for image in IMAGES.glob("*.image"):
            load = ["ctr", "--namespace=k8s.io", "images", "import", image]
            subprocess.run(load, check=True, stdout=self.cluster.log)

    def start_kubernetes(self):
        kubeconfig = str(self.cluster.kubeconfig)
        flags = {"kubeconfig": kubeconfig, "secure-port": 0, "leader-elect": "false"}
        self.cluster.start(BIN / "kube-scheduler", flags)
        self.start(
            BIN / "kube-proxy", "config", PROXY | {"clientConnection": {"kubeconfig": kubeconfig}}
        )
        self.start(
            BIN / "kubelet", "config", KUBELET, kubeconfig=kubeconfig, **{"node-ip": ADDRESS}
        )
        zone = f"kubernetes cluster.local {{\nkubeconfig {kubeconfig}\n}}"
        self.start(TOOLS / "dns/bin/coredns", "conf", f". {{\nbind {ADDRESS}\n{zone}\n}}\n")

    def add_storage(self):
        """As in most clusters, a claim stays Pending until a pod mounts it."""
        storage_class = thing(
            "StorageClass",
            "local",
            notes={"storageclass.kubernetes.io/is-default-class": "true"},
            provisioner="kubernetes.io/no-provisioner",
            volumeBindingMode="WaitForFirstConsumer",
        )
        volumes = [volume(number) for number in range(VOLUMES)]
        self.cluster.kubectl("create", "--filename=-", input=dump([storage_class, *volumes]))

    def ask(self, action, scope, **_):
        """In the fake kubelet's place. A real one has to be told nothing, so this only watches."""
        if action != "progress":
            return None
        pods = self.cluster.request(f"/api/v1/namespaces/{scope}/pods")["items"]
        versions = [pod["metadata"]["resourceVersion"] for pod in pods]
        before, since = self.last_seen.get(scope, (None, 0))
        if versions != before:
            self.last_seen[scope] = versions, (since := time.monotonic())
        under_way = [pod["metadata"]["name"] for pod in pods if is_under_way(pod)]
        return {
            "stalled": time.monotonic() - since > QUIET_SECONDS[bool(under_way)],
            "blocked": ", ".join(f"Pod/{name}" for name in under_way),
        }
