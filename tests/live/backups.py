"""Makes a backup of a live object, as its operator would."""

import json

from support import TOOLS

NAME = "monday"


def velero_backup(route, schedule):
    output = route.call(TOOLS / "live/velero-backup", NAME, input=json.dumps(schedule))
    return json.loads(output.splitlines()[-1])  # Velero's builder logs to standard output too


def arango_backup(_, deployment):
    """After kube-arangodb's NewBackup: the deployment's labels and annotations, and no owner."""
    source = deployment["metadata"]
    inherited = {key: source[key] for key in ("labels", "annotations") if key in source}
    return {
        "apiVersion": "backup.arangodb.com/v1",
        "kind": "ArangoBackup",
        "metadata": {"name": NAME, **inherited},
        "spec": {"deployment": {"name": source["name"]}},
    }


def back_up(route, name):
    source = json.loads(route.kubectl("get", name, "--output", "json"))
    make = {"Schedule": velero_backup, "ArangoDeployment": arango_backup}[source["kind"]]
    backup = make(route, source)
    route.cluster.await_collector(backup["apiVersion"], backup["kind"])
    route.kubectl("create", "--filename", "-", input=json.dumps(backup))
