"""The three ways by which a release reaches the cluster. Each step gives (how it ended, why)."""

import json
import re
import subprocess
import tempfile
from pathlib import Path

from control_plane import KUBECTL
from support import HELM, PROGRAM, TOOLS

RELEASE = "rel"


class Route:
    def __init__(self, cluster, namespace, scope):
        """The kubelet tends all that has `scope` in its namespace, name or kind."""
        self.cluster, self.namespace, self.scope = cluster, namespace, scope
        self.folder = Path(tempfile.mkdtemp(dir=cluster.folder))

    def ask(self, action, **details):
        return self.cluster.driver.ask(action, self.scope, **details)

    def call(self, *command, input=None, allowed=(0,)):
        options = {"cwd": self.folder, "env": self.cluster.env, "capture_output": True}
        done = subprocess.run(command, input=input, text=True, timeout=120, **options)
        if done.returncode not in allowed:
            raise RuntimeError(f"{command}: {done.stderr}")
        return done.stdout

    def kubectl(self, *args, **options):
        return self.call(KUBECTL, "--namespace", self.namespace, *args, **options)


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
                    return ("Failed", errors) if process.returncode else ("Succeeded", "")
                except subprocess.TimeoutExpired:
                    progress = self.ask("progress")
                    stalls = stalls + 1 if progress["stalled"] else 0
            process.terminate()
            return "Hangs", progress["blocked"]

    def write_chart(self, text):
        """A chart that renders `text`. Its ordinary CRDs go first, as they do from crds/."""
        documents = re.split(r"(?m)^---.*\n", text)
        is_crd = re.compile(r"(?m)^kind: \"?CustomResourceDefinition").search
        crds = [d for d in documents if is_crd(d) and "helm.sh/hook" not in d]
        files = {
            "Chart.yaml": "{apiVersion: v2, name: chart, version: 1.0.0}",
            "templates/all.yaml": '{{ .Files.Get "all.txt" }}',
            "all.txt": "\n---\n".join(d for d in documents if d not in crds),
            **{f"crds/{number}.yaml": crd for number, crd in enumerate(crds)},
        }
        chart = Path(tempfile.mkdtemp(dir=self.folder))
        for name, content in files.items():
            (chart / name).parent.mkdir(exist_ok=True)
            (chart / name).write_text(content)
        return chart

    def sync(self, text, retries=0, **_):
        verb = ["upgrade"] if self.is_installed else ["install", "--replace"]
        # What a task has written must not be a conflict, as it is none under Helm 3.
        result = self.helm(*verb, RELEASE, self.write_chart(text), "--server-side=false")
        self.is_installed |= result[0] == "Succeeded"
        return self.sync(text, retries - 1) if result[0] == "Failed" and retries else result

    auto_sync = sync

    def self_heal(self):
        return "Idle", ""

    def delete(self):
        return self.helm("uninstall", RELEASE)


class Alone(Route):
    """Argo CD, given the render as it is."""

    def __init__(self, *place, application=None):
        super().__init__(*place)
        self.manifests = self.folder / "manifests.yaml"
        self.app = {"name": self.namespace, "namespace": self.namespace, **(application or {})}

    def operate(self, action, **options):
        app = {**self.app, "manifests": str(self.manifests), "prune": True, **options}
        return self.ask(action, app=app)

    def finish(self, action, **options):
        result = self.operate(action, **options)
        return result["ends"], result["message"]

    def commit(self, text):
        self.manifests.write_text(text)

    def sync(self, text, **options):
        self.commit(text)
        return self.finish("sync", **options)

    def auto_sync(self, text, **options):
        self.commit(text)
        return self.finish("auto-sync", **options)

    def self_heal(self):
        return self.finish("self-heal")

    def delete(self):
        return self.finish("delete")


class Rewritten(Alone):
    """Argo CD, given the render through hook2wave."""

    def __init__(self, *place, config=None, args=(), **options):
        super().__init__(*place, **options)
        self.config, self.args = config or {}, list(args)

    def hook2wave(self, text, *args, **options):
        (self.folder / ".hook2wave.yaml").write_text(json.dumps(self.config))
        return self.call(PROGRAM, *args, "-n", self.namespace, *self.args, input=text, **options)

    def findings(self, text):
        report = self.hook2wave(text, "check", "-o", "json", allowed=(0, 1))
        return json.loads(report)["findings"]

    def predict(self, old, new):
        """What `diff` says will run and be pruned, in the words of an outcome."""
        (self.folder / "old.txt").write_text(old)
        report = self.hook2wave(new, "diff", "old.txt", "-", "-o", "json", allowed=(0, 1))
        changes = json.loads(report)["changes"]
        tasks = [
            c for c in changes if c["kind"] == "Job" and c["action"] not in ("prune", "update")
        ]
        pruned = [c for c in changes if c["action"] == "prune" and c["kind"] != "Job"]
        return {f"run {c['name']}" for c in tasks} | {
            f"delete {c['kind']}/{c['name']}" for c in pruned
        }

    def write_application(self, text, second):
        """From here on, syncs use the Application that `hook2wave application` prints."""
        empty = {"apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "spec": {}}
        (self.folder / "app.json").write_text(json.dumps(empty))
        written = self.hook2wave(text, "application", "app.json", "--second-render", second)
        spec = json.loads(written)["spec"]
        self.app |= {"ignoreDifferences": spec["ignoreDifferences"], **spec["syncPolicy"]}

    def commit(self, text):
        super().commit(self.hook2wave(text))


class Pulumi(Route):
    """`pulumi up` of a yaml/v2.ConfigFile, with a file backend and no network."""

    def __init__(self, *place):
        super().__init__(*place)
        provider = {
            "type": "pulumi:providers:kubernetes",
            "properties": {"namespace": self.namespace},
        }
        release = {
            "type": "kubernetes:yaml/v2:ConfigFile",
            "properties": {"file": "rendered.yaml"},
            "options": {"provider": "${cluster}"},
        }
        project = {
            "name": "test",
            "runtime": "yaml",
            "resources": {"cluster": provider, RELEASE: release},
        }
        (self.folder / "Pulumi.yaml").write_text(json.dumps(project))
        self.env = self.cluster.env | {
            "PATH": str(TOOLS / "pulumi"),
            "USER": "test",
            "PULUMI_BACKEND_URL": f"file://{self.folder}",
            "PULUMI_CONFIG_PASSPHRASE": "test",
            "PULUMI_SKIP_UPDATE_CHECK": "true",
            "PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION": "true",
            "PULUMI_DISABLE_REGISTRY_RESOLVE": "true",
            "PULUMI_SKIP_CHECKPOINTS": "true",
        }
        self.pulumi("stack", "init", "test")

    def pulumi(self, *args):
        command = ["pulumi", *args, "--non-interactive"]
        try:
            done = subprocess.run(
                command, cwd=self.folder, env=self.env, capture_output=True, text=True, timeout=90
            )
        except subprocess.TimeoutExpired as hang:
            return "Hangs", (hang.stdout or b"").decode()[-1500:]
        return (
            ("Failed", (done.stdout + done.stderr)[-1500:])
            if done.returncode
            else ("Succeeded", "")
        )

    def sync(self, text, *flags):
        engine = ["--engine", "pulumi", "-n", self.namespace, "--output-file", "rendered.yaml"]
        self.call(PROGRAM, *engine, input=text)
        return self.pulumi("up", "--yes", "--skip-preview", *flags)

    def delete(self):
        return self.pulumi("destroy", "--yes", "--skip-preview")
