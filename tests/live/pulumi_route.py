"""A release by way of Pulumi."""

import json
import subprocess

from application import Result
from routes import RELEASE, Route
from support import PROGRAM, TOOLS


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
            return Result("Hangs", (hang.stdout or b"").decode()[-1500:])
        if done.returncode:
            return Result("Failed", (done.stdout + done.stderr)[-1500:])
        return Result("Succeeded")

    def sync(self, text, *flags):
        engine = ["--engine", "pulumi", "-n", self.namespace, "--output-file", "rendered.yaml"]
        self.call(PROGRAM, *engine, input=text)
        return self.pulumi("up", "--yes", "--skip-preview", *flags)

    def delete(self):
        return self.pulumi("destroy", "--yes", "--skip-preview")
