"""The Helm wrapper in front of real Helm 3 and 4, called as Argo CD's util/helm calls it."""

import base64
import shutil

import yaml
from serving import serve

from releases import WAVE
from support import HELM, PROGRAM, ROOT, Test, by_name, notes, with_small_files

TEMPLATE = "template . --name-template shop --namespace demo --kube-version 1.31".split()
REST = "--api-versions v1 --api-versions apps/v1 --include-crds --skip-tests".split()


class Wrapped:
    def setUp(self):
        super().setUp()
        self.chart = self.folder / "repo/charts/shop"
        shutil.copytree(ROOT / "examples/chart", self.chart)
        (self.chart / ".hook2wave.yaml").unlink()
        (self.folder / "repo/.git").mkdir()
        (self.folder / "bin").mkdir()
        shutil.copy(PROGRAM, self.folder / "bin/helm")
        self.real = HELM[self.VERSION]
        self.env["PATH"] = f"{self.folder / 'bin'}:{self.real.parent}:{self.env['PATH']}"

    def template(self, *flags, **options):
        return self.call("helm", *TEMPLATE, *flags, *REST, cwd=self.chart, **options)

    def test_all_else_is_helm(self):
        self.write(self.folder / "broken/Chart.yaml", "[")
        for args in (
            [*TEMPLATE, "--set", "greeting=a\\,b", *REST],
            ["version", "--short"],
            ["show", "values", "."],
            ["show", "chart", "."],
            ["dependency", "build"],
            ["repo", "add", "name"],
            ["template", self.folder / "broken"],
            ["template", "--no-such-flag"],
        ):
            ours, theirs = (
                self.call(helm, *args, cwd=self.chart, status=None) for helm in ("helm", self.real)
            )
            self.assertEqual(
                (ours.returncode, ours.stdout, ours.stderr),
                (theirs.returncode, theirs.stdout, theirs.stderr),
            )

    def test_a_pull_and_a_login_reach_their_server(self):
        served = self.write("served/v2/index.html", "{}").parent.parent
        self.call("helm", "package", self.chart, "-d", served)
        self.call("helm", "repo", "index", served)
        host = serve(self, served)
        self.call("helm", "pull", "--destination", ".", "--repo", f"http://{host}", "shop")
        (pulled,) = self.folder.glob("shop-*.tgz")
        self.assertEqual(pulled.read_bytes(), (served / pulled.name).read_bytes())
        login = ["registry", "login", host, "--plain-http", "--username", "a", "--password-stdin"]
        self.call("helm", *login, input="b")
        stored = (self.folder / ".config/helm/registry/config.json").read_text()
        self.assertIn(base64.b64encode(b"a:b").decode(), stored)

    def test_the_shipped_application_s_one_line(self):
        application = yaml.safe_load((ROOT / "config/wrapper/application.yaml").read_text())
        (parameter,) = application["spec"]["sources"][0]["helm"]["parameters"]
        values = self.write("values/envs/prod.yaml", "greeting: prod")
        done = self.template("--set", "{name}={value}".format(**parameter), "--values", values)
        self.assertEqual(
            done.stdout,
            self.hook2wave(self.template("--values", values).stdout, "-n", "demo").stdout,
        )
        self.assertEqual(notes(by_name(done.stdout)["Job/shop-migrate"])[WAVE], "-1000")

    def test_helm_never_sees_our_parameters(self):
        self.write(self.chart / "values.schema.json", '{"properties": {"hook2wave": false}}')
        done = self.template("--set=greeting=a\\,b,hook2wave.operation=detect,replicas=3")
        result = by_name(done.stdout)
        self.assertEqual(result["ConfigMap/shop"]["data"]["GREETING"], "a,b")
        self.assertEqual(result["Deployment/shop"]["spec"]["replicas"], 3)
        self.assertIn("ConfigMap/shop-hook2wave-installed-shop", result)

    def test_helm_s_failure_passes_through(self):
        self.write(self.chart / "templates/broken.yaml", '{{ fail "no licence" }}')
        ours, theirs = (
            self.template("--set", "hook2wave.enabled=true", status=1),
            self.template(status=1),
        )
        self.assertEqual((ours.stdout, ours.stderr), ("", theirs.stderr))

    def test_a_full_temporary_folder_never_gives_a_part_of_the_release(self):
        filler = "".join(f"---\nkind: ConfigMap\nmetadata: {{name: c{n}}}\n" for n in range(500))
        self.write(self.chart / "templates/filler.yaml", filler)
        done = self.template("--set=hook2wave.enabled=true", status=2, preexec_fn=with_small_files)
        self.assertEqual(done.stdout, "")
        self.assertIn("TMPDIR", done.stderr)

    def test_a_failed_rewrite_fails_the_render(self):
        inline = "hook2wave.inlineConfig=rules: [{match: {kind: ServiceAccount}\\, hooks: drop}]"
        done = self.template("--set-string", inline, status=2)
        self.assertEqual(done.stdout, "")
        self.assertIn("dropped-need", done.stderr)


class Helm3(Wrapped, Test):
    VERSION = 3


class Helm4(Wrapped, Test):
    VERSION = 4
