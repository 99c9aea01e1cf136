"""The Argo CD plugin with real Helm 3 and 4."""

import os
import shutil

import yaml
from serving import serve

from releases import WAVE
from sidecar import PLUGIN, Sidecar
from support import HELM, ROOT, by_name, notes, with_small_files

FACTS = """kind: ConfigMap
apiVersion: v1
metadata: {name: facts}
data:
  seen: >-
    {{ .Release.Namespace }} {{ .Capabilities.KubeVersion }}
    {{ .Capabilities.APIVersions.Has "example.com/v1" }}
"""


class WithHelm:
    def setUp(self):
        super().setUp()
        self.env["PATH"] = f"{HELM[self.VERSION].parent}:{self.env['PATH']}"
        self.assertIn(f"v{self.VERSION}.", self.call("helm", "version", "--short").stdout)

    def test_a_full_temporary_folder_never_gives_a_part_of_the_release(self):
        filler = "".join(f"---\nkind: ConfigMap\nmetadata: {{name: c{n}}}\n" for n in range(500))
        self.write(self.app / "templates/filler.yaml", filler)
        done = self.generate(status=2, preexec_fn=with_small_files)
        self.assertEqual(done.stdout, "")
        self.assertIn("TMPDIR", done.stderr)

    def library(self, path):
        self.write(
            path / "templates/a.yaml", "apiVersion: v1\nkind: Service\nmetadata: {name: cache}\n"
        )
        return self.write(
            path / "Chart.yaml", "apiVersion: v2\nname: cache\nversion: 1.0.0\n"
        ).parent

    def depend_on(self, repository):
        chart = yaml.safe_load((self.app / "Chart.yaml").read_text())
        chart["dependencies"] = [{"name": "cache", "version": "1.0.0", "repository": repository}]
        self.write(self.app / "Chart.yaml", "# A comment.\n---\n" + yaml.dump(chart))

    def test_the_shipped_application(self):
        source = yaml.safe_load((ROOT / "config/cmp/application.yaml").read_text())["spec"][
            "source"
        ]
        self.assertNotIn("discover", PLUGIN)
        done = self.generate(source["plugin"]["parameters"])
        result = by_name(done.stdout)
        self.assertEqual(done.stderr, "")
        self.assertEqual(result["ConfigMap/shop"]["data"]["GREETING"], "hello from team_shop")
        self.assertEqual(result["Deployment/shop"]["spec"]["replicas"], 2)
        self.assertEqual(notes(result["Deployment/shop"])["example.com/owner"], "storefront")
        self.assertEqual(notes(result["Job/shop-migrate"])[WAVE], "-1000")

    def test_the_cluster_s_facts_and_crds_reach_the_chart(self):
        self.write(self.app / "templates/facts.yaml", FACTS)
        self.write(
            self.app / "crds/a.yaml", "kind: CustomResourceDefinition\nmetadata: {name: a}\n"
        )
        result = by_name(self.generate().stdout)
        self.assertEqual(result["ConfigMap/facts"]["data"]["seen"], "demo v1.31.0 true")
        self.assertIn("CustomResourceDefinition/a", result)
        self.assertNotIn("CustomResourceDefinition", self.generate({"skip-crds": "true"}).stdout)

    def test_later_sources_of_values_win(self):
        self.write(self.repository / "prod.yaml", "greeting: file\n")
        self.write(self.app / "text", "set-file")
        parameters = {"release-name": "other"}
        for name, value, greeting in [
            ("values-files", ["../../prod.yaml"], "file"),
            ("values", "greeting: inline", "inline"),
            ("helm-parameters", {"greeting": "a,b=c"}, "a,b=c"),
            ("helm-string-parameters", {"greeting": "007"}, "007"),
            ("helm-file-parameters", {"greeting": "text"}, "set-file"),
        ]:
            parameters[name] = value
            self.assertEqual(
                by_name(self.generate(parameters).stdout)["ConfigMap/other"]["data"],
                {"GREETING": greeting},
            )

    def test_config_and_operation(self):
        self.write(self.repository / "other.yaml", "rules: [{match: {event: test}, hooks: drop}]")
        self.write(
            self.app / "templates/seed.yaml",
            "kind: Job\nmetadata: {name: seed, annotations: {helm.sh/hook: post-install}}\n",
        )
        removed = (
            by_name(self.generate().stdout).keys()
            - by_name(
                self.generate({"config": "/other.yaml", "operation": "upgrade"}).stdout
            ).keys()
        )
        self.assertEqual(removed, {"Pod/shop-test", "Job/seed"})

    def test_detect_and_upgrade(self):
        job = "kind: Job\napiVersion: batch/v1\nmetadata: {name: check}\n"
        self.write(
            self.app / "templates/a.yaml", "{{ if .Release.IsUpgrade }}\n" + job + "{{ end }}"
        )
        self.assertIn("Job/check", by_name(self.generate({"operation": "upgrade"}).stdout))
        detected = by_name(self.generate({"operation": "detect"}).stdout)
        self.assertIn("ConfigMap/shop-hook2wave-installed-shop", detected)
        self.assertNotIn("Job/check", detected)

    def test_a_failed_or_empty_render_prunes_nothing(self):
        self.write(
            self.app / "templates/broken.yaml", '{{ required "set a licence key" .Values.key }}'
        )
        self.fails("set a licence key")
        shutil.rmtree(self.app / "templates")
        self.fails("there are no resources")

    def test_a_local_dependency_is_built_only_from_inside(self):
        self.depend_on(f"file://{self.library(self.folder / 'cache')}")
        self.fails("outside the repository")
        self.library(self.repository / "charts/cache")
        self.depend_on("file://../cache")
        self.assertIn("Service/cache", by_name(self.generate().stdout))

    def test_a_locked_dependency_is_fetched(self):
        served = self.folder / "served"
        self.call("helm", "package", self.library(self.folder / "cache"), "-d", served)
        self.call("helm", "repo", "index", served)
        self.depend_on(f"http://{serve(self, served)}")
        self.call("helm", "dependency", "update", self.app)
        shutil.rmtree(self.app / "charts")
        self.assertIn("Service/cache", by_name(self.generate().stdout))
        self.assertFalse([name for name in os.listdir(self.temp) if name.startswith("hook2wave")])


class Helm3(WithHelm, Sidecar):
    VERSION = 3


class Helm4(WithHelm, Sidecar):
    VERSION = 4
