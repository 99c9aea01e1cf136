"""`audit` on 200 apps, beside its Helm runs alone, as many at a time."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measuring import measure
from shapes import applications

APPS, JOBS = 200, os.cpu_count()
CHART = Path(__file__).resolve().parents[2] / "examples/chart"


def helm_alone(folder):
    command = [
        "xargs",
        "-P",
        str(JOBS),
        "-n",
        "1",
        "helm",
        "template",
        "chart",
        "--include-crds",
        "--name-template",
    ]
    names = "".join(f"a{i}\n" * 2 for i in range(APPS))
    start = time.perf_counter()
    subprocess.run(
        command, input=names, text=True, cwd=folder, stdout=subprocess.DEVNULL, check=True
    )
    return time.perf_counter() - start


def main():
    if not shutil.which("helm"):
        return print("audit      skipped: Helm is not installed; `make tools` brings it")
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(
            CHART, Path(folder, "chart"), ignore=shutil.ignore_patterns(".hook2wave.yaml")
        )
        apps = Path(folder, "apps.yaml")
        apps.write_text(applications(APPS, "chart"))
        alone = helm_alone(folder)
        run = measure(["hook2wave", "audit", "--repo", ".", "--jobs", str(JOBS)], apps)
    print(
        f"audit of {APPS} apps, {JOBS} at a time: {run.seconds / alone:.2f} "
        f"times its Helm runs, which take {alone:.1f} s"
    )
    return run.status > 1


sys.exit(main())
