"""--app, which every command takes, with and without --repo."""

import json
import os
import signal
import subprocess
import time

import yaml

from checkout import URL, Checkout, source, through_wrapper
from releases import PRE, WAVE, account, app, application, job, rule, secret, thing, wave_of
from support import PROGRAM, by_name, dump

HANGS = [thing("ServiceAccount", "z"), job("a", PRE, pod=account("z"))]
GENERATED = thing("Secret", "x", PRE, stringData={"k": "RANDOM"})


def ids(done):
    return [f["id"] for f in json.loads(done.stdout)["findings"] if f["severity"] != "note"]


class Rendered(Checkout):
    def test_the_rewrite_renders_twice_as_argo_cd_would(self):
        self.chart(HANGS)
        values = self.write("repo/prod.yaml", "")
        self.deploy(source(helm={"releaseName": "rel", "valueFiles": ["/prod.yaml"]}))
        self.assertEqual(wave_of(by_name(self.on_app().stdout)["ServiceAccount/z"]), -1000)
        call = f"template . --name-template rel --namespace demo --values {values} --include-crds\n"
        self.assertEqual(self.calls(), call * 2)

    def test_when_helm_fails_nothing_is_written(self):
        self.chart(HANGS, fails=[])
        self.deploy(source())
        for args in (
            [],
            ["--output-dir", "out"],
            ["patches", "--output-dir", "out"],
            ["check"],
            ["application"],
        ):
            done = self.on_app(*args, status=2)
            self.assertEqual(done.stdout, "")
            self.assertIn("helm template failed", done.stderr)
        self.assertFalse((self.folder / "out").exists())

    def test_a_report_takes_the_app_as_it_is_deployed(self):
        self.chart(HANGS)
        self.deploy(source())
        done = self.on_app("check", "-o", "json", status=1)
        self.assertEqual((ids(done), "does not opt in" in done.stderr), (["late-need"], True))
        for asked in (["--engine", "argocd"], ["--operation", "any"], ["--strip", "Job"]):
            self.assertEqual(self.on_app("check", *asked, status=None).stderr, "")
        self.on_app("check", "--engine", "argocd")
        self.deploy(through_wrapper())
        self.assertEqual(self.on_app("check").stderr, "")
        self.on_app("check", "--as-is", status=1)

    def test_the_wrapper_sees_no_other_source(self):
        self.chart(HANGS[1:])
        self.write("repo/account/all.yaml", dump(HANGS[:1]))
        for sources in (
            [through_wrapper(), source("account")],
            [source("account"), through_wrapper()],
        ):
            self.deploy(*sources)
            self.assertEqual(ids(self.on_app("check", "-o", "json", status=1)), ["late-need"])
        # In one folder they are one source.
        self.assertEqual(wave_of(by_name(self.on_app().stdout)["ServiceAccount/z"]), -1000)

    def test_each_source_s_own_faults_are_told_once(self):
        self.chart(
            [
                job("a", PRE, "high"),
                thing("ConfigMap", "kept", PRE),
                app(container={"env": [{"name": "A"}] * 2}),
            ]
        )
        self.write("repo/plain/all.yaml", dump([app("b", container={"env": [{"name": "A"}] * 2})]))
        self.deploy(through_wrapper(), source("plain"))
        self.assertCountEqual(
            ids(self.on_app("check", "-o", "json", status=1)),
            ["bad-weight", *["repeated-variable"] * 2],
        )

    def test_application_mends_what_the_wrapper_refuses(self):
        self.chart([GENERATED])
        for sources in ([through_wrapper()], [{"ref": "a", "repoURL": URL}, through_wrapper()]):
            self.deploy(*sources)
            self.assertIn("under Argo CD", self.on_app(status=2).stderr)
            (row,) = json.loads(
                self.hook2wave("", "audit", "--repo=repo", "app.yaml", "-ojson", status=1).stdout
            )["applications"]
            self.assertEqual((row["verdict"], row["advice"]), ("broken", "application"))
            self.assertEqual(row["cause"], "Secret/x makes hook2wave refuse the render")
            self.on_app("application", "--output-file", "app.yaml")
            self.hook2wave("", "audit", "--repo=repo", "app.yaml")
            self.on_app()

    def test_the_wrapper_cannot_see_what_the_application_ignores(self):
        self.chart([GENERATED])
        self.deploy(source())
        spec = yaml.safe_load(self.on_app("application").stdout)["spec"]
        self.deploy(
            through_wrapper(),
            ignoreDifferences=spec["ignoreDifferences"],
            syncPolicy=spec["syncPolicy"],
        )
        self.assertEqual(ids(self.on_app("check", "-o", "json", status=1)), ["unstable-secret"])

    def test_an_upgrade_that_empties_a_value_is_refused(self):
        self.chart([secret("x")], upgrade=[thing("Secret", "x")])
        self.deploy(source())
        self.assertIn("[emptied-value]", self.on_app("--operation", "upgrade", status=2).stderr)

    def test_an_empty_app_is_refused_as_its_route_would(self):
        self.chart([])
        plugin = {"name": "hook2wave"}
        self.deploy(source(plugin=plugin))
        self.assertIn("allow-empty", self.on_app("explain", status=1).stderr)
        self.hook2wave("", "audit", "--repo=repo", "app.yaml", status=1)
        self.deploy(
            source(plugin=plugin | {"parameters": [{"name": "allow-empty", "string": "true"}]})
        )
        self.on_app("check")

    def test_release_picks_one_of_a_folder_s_apps(self):
        self.chart([app("a")], "a")
        self.chart([app("b")], "b")
        self.write("apps/a.yaml", dump([application("a", source=source("a"))]))
        second = "# Ours.\n" + dump(
            [application("b", source=source("b", helm={"releaseName": "rel"}))]
        )
        self.write("apps/more/b.yaml", second)
        self.write("apps/notes.yaml", "a: [")
        args = ["--app", "apps", "--repo", "repo"]
        for name, picked in (("a", "a"), ("b", "b"), ("rel", "b")):
            self.assertEqual(
                list(by_name(self.hook2wave("", *args, "--release", name).stdout)),
                [f"Deployment/{picked}"],
            )
        self.assertEqual(self.hook2wave("", "application", *args, "--release", "b").stdout, second)
        self.refuses("this folder has 2 Applications", "", *args)
        self.refuses(
            'no Application that is named "c"',
            "",
            "--app=apps/a.yaml",
            "--repo=repo",
            "--release=c",
        )
        self.write("apps/again.yaml", second)
        self.refuses(
            'more than one Application in this folder is named "b"', "", *args, "--release=b"
        )
        self.write("none/a.yaml", dump([app()]))
        self.refuses("none: error: this folder has no Application", "", "--app=none", "--repo=repo")
        self.refuses("this is not an Application", "", "--app=none/a.yaml", "--repo=repo")

    def test_an_application_needs_a_name_that_helm_takes(self):
        self.chart([app()])
        for name, cause in ((None, "has no metadata.name"), ("A b", "Set helm.releaseName")):
            self.write("a.yaml", dump([application(name, source=source())]))
            self.refuses(cause, "", "--app=a.yaml", "--repo=repo")

    def test_options_that_would_be_disregarded_are_refused(self):
        self.deploy(source())
        for args, cause in [
            (["--repo", "."], "--repo needs --app"),
            ([*self.APP, "render.yaml"], '"render.yaml" would not be read'),
            ([*self.APP, "-n", "x"], "does not go with --namespace"),
            ([*self.APP, "--second-render", "x"], "does not go with --second-render"),
            ([*self.APP, "--stream"], "does not go with --stream"),
            (["diff", "a", "b", *self.APP], "only OLD"),
            (["application"], "needs the Application's file"),
        ]:
            self.refuses(cause, "", *args)

    def test_what_cannot_be_rendered_is_refused_at_the_application(self):
        self.chart([app()])
        for given, cause in [
            (source("missing"), "is no folder"),
            (source(plugin={"name": "cdk8s"}), "cdk8s"),
            ({"ref": "a"}, "only lends"),
            (source(helm={"values": {"a": 1}}), "helm.values must be text"),
            (source(helm={"valuesObject": "a: 1"}), "helm.valuesObject must be a mapping"),
            (source(helm={"parameters": {"a": 1}}), "helm.parameters must be a list"),
            (source(helm={"skipCrds": True}, directory={"recurse": True}), "both directory and"),
        ]:
            self.deploy(given)
            self.assertRegex(self.on_app(status=2).stderr, rf"^app.yaml:\d+:\d+: error: .*{cause}")

    def test_a_folder_gives_the_files_that_argo_cd_takes(self):
        self.write("repo/plain/kustomization.json", json.dumps(thing("ConfigMap", "taken")))
        left = dump([thing("ConfigMap", "left")])
        self.write("repo/plain/values.yaml", f"{left}# +argocd:skip-file-rendering\n")
        self.write("repo/root.yaml", left)
        self.deploy(source("plain"), {"repoURL": URL})
        self.assertEqual(list(by_name(self.on_app().stdout)), ["ConfigMap/taken"])

    def test_settings_that_set_nothing_do_not_decide_the_type(self):
        self.chart([app()])
        empty = {"directory": {"recurse": False, "include": ""}, "kustomize": {"images": []}}
        self.deploy(source(**empty))
        self.assertEqual(list(by_name(self.on_app().stdout)), ["Deployment/app"])

    def test_a_kustomization_wins_over_a_chart_beside_it(self):
        self.chart([app()])
        self.write("repo/chart/kustomization.yaml", "resources: []")
        kustomize = self.write("bin/kustomize", "#!/bin/sh\necho built by Kustomize >&2; exit 1")
        kustomize.chmod(0o755)
        self.deploy(source(helm={"parameters": []}))
        done = self.on_app(status=2, env={"PATH": f"{kustomize.parent}:{os.defpath}"})
        self.assertIn("built by Kustomize", done.stderr)

    def test_helm_gets_the_arguments_that_argo_cd_would_give(self):
        self.chart([app()], a=[], b=[])
        self.write("repo/chart/.argocd-source-team_shop.yaml", "helm: {releaseName: other}")
        helm = {"valueFiles": ["a", "b", "./a"], "kubeVersion": "v1.31.4-eks-2"}
        elsewhere = application(source=source(helm=helm))
        elsewhere["metadata"]["namespace"] = "team"
        self.write("app.yaml", dump([elsewhere]))
        self.on_app()
        self.assertRegex(self.calls(), r"--values \S*/a --values \S*/b(?! --values)")
        self.assertIn("--kube-version 1.31.4 ", self.calls())
        self.assertIn("--name-template other ", self.calls())

    def test_the_output_folder_is_no_source(self):
        self.write("repo/out/all.yaml", dump([app()]))
        self.deploy(source("out"))
        self.assertIn(
            "source is the output folder", self.on_app("--output-dir", "repo/out", status=2).stderr
        )

    def test_a_render_that_only_comes_close_is_judged_but_not_written(self):
        self.chart([app()])
        for name in ("ARGOCD_APP_REVISION", "ARGOCD_APP_REVISION_SHORT"):
            self.deploy(source(helm={"parameters": [{"name": "tag", "value": f"${name}"}]}))
            self.on_app("check")
            self.assertIn(f"${name};", self.on_app(status=2).stderr)
            self.on_app(env={name: "0123abc"})
            self.assertIn("tag=0123abc", self.calls().splitlines()[-1])

    def test_the_app_s_config_takes_the_place_of_the_admin_s(self):
        self.chart([app()])
        self.write("repo/chart/.hook2wave.yaml", json.dumps(rule({}, wave=2)))
        self.deploy(source())
        done = self.on_app("--annotate", "Deployment:a=b", config=rule({}, labels={"c": "d"}))
        self.assertEqual(
            by_name(done.stdout)["Deployment/app"]["metadata"],
            {"name": "app", "annotations": {WAVE: "2", "a": "b"}},
        )
        self.assertIn("takes the place of --config", done.stderr)

    def test_an_interrupt_leaves_no_folder(self):
        self.chart([app()])
        self.deploy(source())
        self.write("bin/helm", f"#!/bin/sh\ntouch {self.folder}/started; exec sleep 100")
        process = subprocess.Popen(
            [PROGRAM, *self.APP], cwd=self.folder, env=self.env, stderr=subprocess.DEVNULL
        )
        self.addCleanup(process.kill)
        while not (self.folder / "started").exists() and process.poll() is None:
            time.sleep(0.02)
        process.terminate()
        self.assertEqual((process.wait(), os.listdir(self.temp)), (-signal.SIGTERM, []))


class GivenByHand(Checkout):
    """Without --repo, the input is the app's render."""

    def given(self, release, *args, **options):
        return self.hook2wave(
            release, *args, "--app", "../app.yaml", cwd=self.folder / "repo", **options
        )

    def wave(self, *args):
        return wave_of(by_name(self.given([app()], *args).stdout)["Deployment/app"])

    def test_what_the_app_asks_of_the_wrapper_counts(self):
        self.chart([])
        self.deploy(through_wrapper(inlineConfig=json.dumps(rule({}, wave=2))))
        self.assertEqual(self.wave(), 2)
        self.deploy(through_wrapper(strict="true"))
        self.assertIn(
            "under Argo CD", self.given([job("a", PRE, "high")], "explain", status=1).stderr
        )
        self.deploy(through_wrapper(operaton="detect"))
        self.assertRegex(self.given([app()], status=2).stderr, r"app.yaml:\d+.*operaton")

    def test_its_config_is_read_under_the_current_folder(self):
        self.chart([])
        own = {"name": "hook2wave.config", "path": "own.yaml"}
        plugin = {
            "name": "hook2wave",
            "parameters": [{"name": "config", "string": "/chart/own.yaml"}],
        }
        for given, name in [
            (source(), ".hook2wave.yaml"),
            (source(plugin={"name": "hook2wave"}), ".hook2wave.yaml"),
            (source(helm={"fileParameters": [own]}), "own.yaml"),
            (source(plugin=plugin), "own.yaml"),
        ]:
            self.deploy(given)
            self.assertEqual("is not read" in self.given([app()]).stderr, name == "own.yaml")
            config = self.write(f"repo/chart/{name}", json.dumps(rule({}, wave=2)))
            self.assertEqual(self.wave(), 2)
            self.assertEqual(
                self.wave("-c", self.write("by-hand.yaml", json.dumps(rule({}, wave=3)))), 3
            )
            config.unlink()

    def test_a_second_render_shows_what_the_wrapper_would_refuse(self):
        self.chart([])
        self.deploy(through_wrapper())
        second = self.write("second.yaml", dump([GENERATED]).replace("RANDOM", "other"))
        self.assertIn(
            "under Argo CD",
            self.given([GENERATED], "check", "--second-render", second, status=1).stderr,
        )

    def test_a_set_s_parameter_may_be_a_template(self):
        self.chart([])
        template = application(source=through_wrapper(operation="{{.operation}}"))
        self.write(
            "app.yaml",
            dump([template | {"kind": "ApplicationSet", "spec": {"template": template}}]),
        )
        self.assertIn("x/password", self.given([secret("x", "pre-install")], "application").stdout)
