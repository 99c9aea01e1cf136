"""`audit` on a set of 2,000 apps, beside its Helm runs alone, as many at a time; and --base."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measuring import measure

APPS, REVIEWED, JOBS = 2000, 200, os.cpu_count()
URL = "https://git.example.com/a"
CHART = Path(__file__).resolve().parents[2] / "examples/chart"


def helm_alone(folder):
    command = f"xargs -P {JOBS} -n 1 helm template chart --include-crds --name-template".split()
    names = "".join(f"a{i}\n" * 2 for i in range(APPS))
    start = time.perf_counter()
    subprocess.run(
        command, input=names, text=True, cwd=folder, stdout=subprocess.DEVNULL, check=True
    )
    return time.perf_counter() - start


def audit(folder, count, path, uses_go):
    source = {"repoURL": URL, "path": path}
    template = {
        "metadata": {"name": "{{ .name }}" if uses_go else "{{name}}"},
        "spec": {"destination": {"namespace": "shop"}, "source": source},
    }
    generator = {"list": {"elements": [{"name": f"a{i}"} for i in range(count)]}}
    spec = {"goTemplate": uses_go, "generators": [generator], "template": template}
    body = {"apiVersion": "argoproj.io/v1alpha1", "kind": "ApplicationSet", "spec": spec}
    (folder / "set.json").write_text(json.dumps(body | {"metadata": {"name": "all"}}))
    run = measure(["hook2wave", "audit", "--repo", ".", "--jobs", str(JOBS)], folder / "set.json")
    assert run.status < 2, "an app was not judged"
    return run


def share_of_one_change(folder):
    """Each app has a chart and a namespace of its own."""
    for number in range(REVIEWED):
        name = f"a{number}"
        shutil.copytree(folder / "chart", folder / "fleet" / name)
        spec = {"source": {"repoURL": URL, "path": name}}
        spec["destination"] = {"name": "in-cluster", "namespace": name}
        body = {"apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "spec": spec}
        (folder / f"fleet/{name}.json").write_text(json.dumps(body | {"metadata": {"name": name}}))
    options = {"cwd": folder / "fleet", "capture_output": True, "text": True}
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for step in (["init"], ["add", "--all"], ["commit", "--message", "Add the fleet"]):
        subprocess.run([*git, *step], check=True, **options)
    values = folder / "fleet/a0/values.yaml"
    values.write_text(values.read_text() + "\ngreeting: changed\n")
    seconds = []
    for more, says in (([], f"Judged {REVIEWED} of"), (["--base", "HEAD"], "\n1 added, changed")):
        start = time.perf_counter()
        done = subprocess.run(["hook2wave", "audit", "--repo", ".", *more, "."], **options)
        seconds.append(time.perf_counter() - start)
        assert says in done.stdout, done.stdout + done.stderr
    return seconds[1] / seconds[0]


def main():
    if not shutil.which("helm"):
        return print("audit      skipped: Helm is not installed; `make tools` brings it")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copytree(CHART, folder / "chart", ignore=shutil.ignore_patterns(".hook2wave.yaml"))
        alone = helm_alone(folder)
        run = audit(folder, APPS, "chart", True)
        # The peak is that of the largest process, so it is taken where Helm does not run.
        (folder / "plain").mkdir()
        rendered = subprocess.check_output(["helm", "template", CHART])
        (folder / "plain/all.yaml").write_bytes(rendered)
        few, many = (audit(folder, count, "plain", False) for count in (APPS // 10, APPS))
        share = share_of_one_change(folder)
    print(
        f"audit of {APPS} generated apps, {JOBS} at a time: {run.seconds / alone:.2f} "
        f"times its Helm runs, which take {alone:.1f} s. Its own memory is "
        f"{few.megabytes:.1f} MB for a tenth of them, and {many.megabytes:.1f} MB for all"
    )
    print(f"audit --base with one of {REVIEWED} apps changed: {share:.0%} of a whole audit's time")


sys.exit(main())
