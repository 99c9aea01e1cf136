"""What all ways to the cluster share, and the way by Helm. Each step gives a Result."""

import re
import subprocess
import tempfile
from pathlib import Path

from application import Result
from control_plane import KUBECTL
from support import HELM

RELEASE = "rel"
CHART = "{apiVersion: v2, name: chart, version: 1.0.0}"


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)


class Route:
    def __init__(self, cluster, namespace, scope):
        """The kubelet tends all that has `scope` in its namespace, name or kind."""
        self.cluster, self.namespace, self.scope = cluster, namespace, scope
        self.folder = Path(tempfile.mkdtemp(dir=cluster.folder))

    def ask(self, action, **details):
        return self.cluster.kubelet.ask(action, self.scope, **details)

    def call(self, *command, input=None, allowed=(0,)):
        options = {"cwd": self.folder, "env": self.cluster.env, "capture_output": True}
        done = subprocess.run(command, input=input, text=True, timeout=120, **options)
        if done.returncode not in allowed:
            raise RuntimeError(f"{command}: {done.stderr}")
        return done.stdout

    def kubectl(self, *args, **options):
        return self.call(KUBECTL, "--namespace", self.namespace, *args, **options)

    def begin_step(self):
        pass

    def rest(self):
        """What follows from a change that someone else made."""
        return Result("Idle")

    def end(self):
        self.ask("end")


class Helm(Route):
    """`helm install` until that has succeeded, and then `helm upgrade`."""

    is_installed = False

    def helm(self, *args):
        command = [HELM[4], "--namespace", self.namespace, *args]
        output = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
        with subprocess.Popen(command, env=self.cluster.env, text=True, **output) as process:
            stalls = 0
            # Helm may be thinking while nothing changes, so it gets longer than a sync.
            while stalls < 8:
                try:
                    errors = process.communicate(timeout=1)[1]
                    return Result("Failed", errors) if process.returncode else Result("Succeeded")
                except subprocess.TimeoutExpired:
                    progress = self.ask("progress")
                    stalls = stalls + 1 if progress["stalled"] else 0
            process.terminate()
            return Result("Hangs", progress["blocked"])

    def write_chart(self, text):
        """A chart that renders `text`. Its ordinary CRDs go first, as they do from crds/."""
        documents = re.split(r"(?m)^---.*\n", text)
        is_crd = re.compile(r"(?m)^kind: \"?CustomResourceDefinition").search
        crds = [d for d in documents if is_crd(d) and "helm.sh/hook" not in d]
        files = {
            "Chart.yaml": CHART,
            "templates/all.yaml": '{{ .Files.Get "all.txt" }}',
            "all.txt": "\n---\n".join(d for d in documents if d not in crds),
            **{f"crds/{number}.yaml": crd for number, crd in enumerate(crds)},
        }
        chart = Path(tempfile.mkdtemp(dir=self.folder))
        write_files(chart, files)
        return chart

    def sync(self, texts, retries=0, **_):
        (text,) = texts
        verb = ["upgrade"] if self.is_installed else ["install", "--replace"]
        # What a task has written must not be a conflict, as it is none under Helm 3.
        result = self.helm(*verb, RELEASE, self.write_chart(text), "--server-side=false")
        self.is_installed |= result.phase == "Succeeded"
        return self.sync(texts, retries - 1) if result.phase == "Failed" and retries else result

    auto_sync = sync

    def delete(self):
        result = self.helm("uninstall", RELEASE)
        self.is_installed = False
        return Result("Deleted") if result.phase == "Succeeded" else result
