"""Builds our image by the command in the docs, and a stand-in for each image that is pulled."""

import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import yaml

from doc_commands import commands
from support import ROOT, TOOLS

IMAGES = TOOLS / "images"
DEBIAN = "debian:bookworm-slim"
BUILD = ["build", "--layers", "--pull-never", "--isolation=chroot"]
ARGOCD_IMAGE = re.search(r"ARGOCD_IMAGE=(.*)", (ROOT / "config/cmp/Dockerfile").read_text())[1]
PAUSE_IMAGE = "example.com/pause:1"
# By stage of stand-ins.Dockerfile, the name that manifests ask for.
STAND_INS = {
    "pause": PAUSE_IMAGE,
    "kubectl": yaml.safe_load((ROOT / "config/default.yaml").read_text())["gateImage"],
    "postgres": yaml.safe_load((ROOT / "examples/postgres/values.yaml").read_text())["image"],
    "webhook": "example.com/webhook:1",
}


def run(*command):
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{shlex.join(map(str, command))}:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout.strip()


def buildah(*args):
    storage = ["--root", IMAGES / "storage", "--runroot", IMAGES / "state"]
    return run("buildah", *storage, "--storage-driver=overlay", *args)


def make_debian():
    if DEBIAN in buildah("images", "--format", "{{.Name}}:{{.Tag}}"):
        return
    files = IMAGES / "debian.tar"
    run("mmdebstrap", "--variant=apt", "--dpkgopt=force-unsafe-io", "bookworm", files)
    container = buildah("from", "scratch")
    buildah("add", container, files, "/")
    buildah("config", "--env", "PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", container)
    buildah("commit", "--rm", container, DEBIAN)
    files.unlink()


def export(name, file):
    archive = IMAGES / f"{file}.image"
    archive.unlink(missing_ok=True)
    buildah("push", name, f"docker-archive:{archive}:{name}")


def build_stand_in(stage, name):
    recipe = ROOT / "tests/containers/stand-ins.Dockerfile"
    buildah(*BUILD, "--file", recipe, "--target", stage, "--tag", name, TOOLS)
    export(name, stage)


def build_ours():
    build_stand_in("argocd", ARGOCD_IMAGE)
    (command,) = [c for c in commands(ROOT / "docs/routes.md") if c.startswith("docker build ")]
    args = shlex.split(command)[2:]
    buildah(*BUILD, *args)
    export(args[args.index("-t") + 1], "hook2wave")


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    make_debian()
    with ThreadPoolExecutor(1) as pool:
        ours = pool.submit(build_ours)
        for stand_in in STAND_INS.items():
            build_stand_in(*stand_in)
        ours.result()
    buildah("rmi", "--prune")
