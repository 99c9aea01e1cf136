"""The files that put hook2wave in the repo-server. tests/containers runs the result."""

import re

import yaml

from releases import runner
from support import HELM, ROOT, TOOLS, Test, dump, load

WAYS = ("wrapper", "cmp")
SERVER = "argocd-repo-server"


def shipped(way, name):
    return ROOT / "config" / way / name


def pod_of(deployment):
    return load(deployment)[0]["spec"]["template"]["spec"]


class SettingUp(Test):
    def test_a_patch_gives_the_same_by_kubectl_and_by_kustomize(self):
        self.write("server.yaml", dump([runner("Deployment", SERVER, container={"name": SERVER})]))
        for way in WAYS:
            patch = self.write("patch.yaml", shipped(way, "repo-server-patch.yaml").read_text())
            self.write(
                "kustomization.yaml", "{resources: [server.yaml], patches: [path: patch.yaml]}"
            )
            built = pod_of(self.call(TOOLS / "main/bin/kustomize", "build").stdout)
            options = "--local", "--filename=server.yaml", "--output=yaml", "--patch-file", patch
            patched = pod_of(self.call(TOOLS / "main/bin/kubectl", "patch", *options).stdout)
            self.assertEqual(built, patched)
            self.assertEqual(built["containers"][0]["name"], SERVER)

    def test_the_values_for_the_chart_add_what_the_patch_does(self):
        for way in WAYS:
            pod = pod_of(shipped(way, "repo-server-patch.yaml").read_text())
            server, *sidecars = pod.pop("containers")
            added = pod | server | ({"extraContainers": sidecars} if sidecars else {})
            (values,) = load(shipped(way, "argo-cd-values.yaml").read_text())
            self.assertEqual(values["repoServer"] | {"name": SERVER}, added)

    def volumes_missing(self, *files):
        self.write("chart/Chart.yaml", "{apiVersion: v2, name: chart, version: 1.0.0}")
        self.write("chart/templates/values.yaml", "{{ toYaml .Values.repoServer }}")
        options = [f"--values={file}" for file in files]
        (values,) = load(self.call(HELM[4], "template", "chart", *options).stdout)
        containers = [values, *values["initContainers"], *values["extraContainers"]]
        mounted = {mount["name"] for c in containers for mount in c["volumeMounts"]}
        ours = {name for name in mounted if name.startswith("hook2wave")}
        return ours - {volume["name"] for volume in values["volumes"]}

    def test_the_merge_in_the_docs_leaves_no_mount_without_its_volume(self):
        both = [shipped(way, "argo-cd-values.yaml") for way in WAYS]
        merge = re.search(
            r"(?s)```yaml\n(repoServer:.*?)```", (ROOT / "docs/routes.md").read_text()
        )
        self.assertEqual(self.volumes_missing(*both), {"hook2wave-helm"})
        self.assertEqual(self.volumes_missing(*both, self.write("last.yaml", merge[1])), set())

    def test_a_release_tags_the_image_that_the_manifests_ask_for(self):
        version = self.hook2wave("", "--version").stdout.split()[1]
        texts = [path.read_text() for way in WAYS for path in (ROOT / "config" / way).iterdir()]
        texts.append((ROOT / "docs/routes.md").read_text())
        self.assertEqual(set(re.findall(r"hook2wave-cmp:(\S+)", "".join(texts))), {version})

        workflow = yaml.safe_load((ROOT / ".github/workflows/release.yaml").read_text())
        steps = workflow["jobs"]["image"]["steps"]
        self.assertIn(
            "hook2wave-cmp:${{ steps.version.outputs.version }}", steps[-1]["with"]["tags"]
        )
        (script,) = [step["run"] for step in steps if step.get("id") == "version"]
        output = self.folder / "output"
        for tag, status in ((f"v{version}", 0), ("v9.9.9", 1)):
            env = {"GITHUB_REF_NAME": tag, "GITHUB_OUTPUT": str(output)}
            self.call("sh", "-ec", script, cwd=ROOT, env=env, status=status)
            self.assertEqual(output.read_text(), f"version={version}\n")

    def test_the_image_has_the_argo_cd_that_the_tests_run(self):
        tested = re.search(r"argo-cd/v3 (v\S+)", (ROOT / "tests/live/tools/go.mod").read_text())[1]
        self.assertIn(f"/argocd:{tested}\n", shipped("cmp", "Dockerfile").read_text())
