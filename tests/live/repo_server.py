"""Argo CD's repo-server and plugin servers, set up from the files in config/.

No container runs. A folder stands for each container's root, and paths are moved below it.
"""

import re
import shutil
import socket
import subprocess
import time
from pathlib import Path

import yaml

from control_plane import LOOPBACK, free_ports
from support import HELM, PROGRAM, ROOT, TOOLS

ARGOCD = TOOLS / "live/argocd"
SYSTEM_PATH = "/usr/bin:/bin"
# The plugin once more, but with a recorded output in its place for as long as an app has one.
UPGRADABLE = "upgradable"
REPLAY = 'if [ -e "$0/$ARGOCD_APP_NAME" ]; then cat "$0/$ARGOCD_APP_NAME"; else exec "$@"; fi'


def shipped(name):
    return yaml.safe_load((ROOT / "config" / name).read_text())


def shipped_pod(way):
    return shipped(f"{way}/repo-server-patch.yaml")["spec"]["template"]["spec"]


def await_start(process, is_ready):
    deadline = time.monotonic() + 120
    while not is_ready():
        if process.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError(f"{process.args} did not start; LOGS=FOLDER keeps its log")
        time.sleep(0.1)


def is_listening(port, address=LOOPBACK):
    with socket.socket() as probe:
        return probe.connect_ex((address, port)) == 0


class Container:
    def __init__(self, root, programs):
        self.root = root
        for folder in ("usr/local/bin", "tmp", "proc/1/fd"):
            (root / folder).mkdir(parents=True, exist_ok=True)
        for program in programs:
            (root / "usr/local/bin" / program.name).symlink_to(program)
        self.log = root.with_suffix(".log").open("a")
        (root / "proc/1/fd/2").symlink_to(self.log.name)

    def inside(self, text):
        """Moves each absolute path of a value, or of a list of paths."""
        return re.sub(r"(^|:)/", lambda match: f"{match[1]}{self.root}/", text)

    def environment(self, variables):
        env = {"PATH": "/usr/local/bin", "TMPDIR": "/tmp", "HOME": "/tmp", **variables}
        env = {name: self.inside(value) for name, value in env.items()}
        return env | {"PATH": f"{env['PATH']}:{SYSTEM_PATH}"}


def variables_of(container):
    return {variable["name"]: variable["value"] for variable in container.get("env", ())}


class RepoServer:
    def __init__(self, cluster, env, redis):
        self.cluster, self.redis = cluster, redis
        self.port, self.metrics_port = free_ports(2)
        self.sockets, self.recordings = cluster.folder / "plugins", cluster.folder / "recordings"
        for folder in (self.sockets, self.recordings):
            folder.mkdir()
        self.env = env | {"ARGOCD_PLUGINSOCKFILEPATH": str(self.sockets)}
        programs = [HELM[4], TOOLS / "main/bin/kustomize", TOOLS / "live/git-verify-wrapper.sh"]
        self.container = Container(cluster.folder / "repo-server", programs)
        self.process = None

        plugin = shipped("cmp/plugin.yaml")
        self.sidecar = self.start_plugin(plugin)
        generate = plugin["spec"]["generate"]
        generate["command"][:0] = ["sh", "-c", REPLAY, str(self.recordings)]
        self.start_plugin(plugin | {"metadata": {"name": UPGRADABLE}})
        self.restart(has_wrapper=True)

    def start_plugin(self, plugin):
        name = plugin["metadata"]["name"]
        sidecar = Container(self.cluster.folder / f"{name}-sidecar", [HELM[4], PROGRAM])
        (sidecar.root / "plugin.yaml").write_text(yaml.safe_dump(plugin))
        lines = re.findall(r"(?m)^ENV (.*)", (ROOT / "config/cmp/Dockerfile").read_text())
        variables = dict(pair.split("=", 1) for line in lines for pair in line.split())
        container = shipped_pod("cmp")["containers"][-1]
        env = self.env | sidecar.environment(variables | variables_of(container))
        flags = {"config-dir-path": sidecar.root, "loglevel": "warn"}
        server = self.cluster.start(ARGOCD, flags, "cmp-server", env=env, log=sidecar.log)
        await_start(server, (self.sockets / f"{name}.sock").exists)
        return sidecar

    def install_wrapper(self):
        """Runs the patch's init container, and gives the variables that it sets for the server."""
        pod = shipped_pod("wrapper")
        (copier,), (server,) = pod["initContainers"], pod["containers"]
        image = {"/usr/local/bin/hook2wave": str(PROGRAM)}
        for mount in copier["volumeMounts"]:
            volume = self.container.root / mount["mountPath"].lstrip("/")
            shutil.rmtree(volume, ignore_errors=True)
            volume.mkdir()
        command = [image.get(word) or self.container.inside(word) for word in copier["command"]]
        subprocess.run(command, check=True)
        return variables_of(server)

    def replace_wrapper(self, output):
        """With a script that renders `output` for any chart, or with the real one again."""
        self.install_wrapper()
        if output:
            (self.recordings / "wrapper").write_text(output)
            wrapper = Path(
                self.container.inside(shipped_pod("wrapper")["initContainers"][0]["command"][-1])
            )
            replay = f'[ "$1" = template ] && exec cat {self.recordings}/wrapper'
            wrapper.write_text(f'#!/bin/sh\n{replay}\nexec {HELM[4]} "$@"\n')

    def log_lines(self):
        logs = [Path(container.log.name) for container in (self.container, self.sidecar)]
        return [line for log in logs for line in log.read_text().splitlines()]

    def restart(self, has_wrapper):
        """Without the wrapper, as after an upgrade of Argo CD that has lost the patch."""
        if self.process:
            self.process.kill()
            self.process.wait()
        self.has_wrapper = has_wrapper
        env = self.env | self.container.environment(self.install_wrapper() if has_wrapper else {})
        flags = {"address": LOOPBACK, "port": self.port, "redis": self.redis, "loglevel": "warn"}
        flags |= {"metrics-address": LOOPBACK, "metrics-port": self.metrics_port}
        flags |= {"disable-tls": "true", "client-ca-path": ""}
        log = self.container.log
        self.process = self.cluster.start(ARGOCD, flags, "repo-server", env=env, log=log)
        await_start(self.process, lambda: is_listening(self.port))
