"""`patches`, as real Kustomize builds it and as real Helm renders its edits."""

import json

from agreement import as_argo_cd_reads, as_explained
from chart_edits import example_charts, mend_chart
from checkout import source
from components import Components
from finding_test import DETECT
from generated import Generated
from releases import (
    ARGO,
    POST,
    PRE,
    WAVE,
    account,
    app,
    application,
    binding,
    custom,
    job,
    rule,
    secret,
    service,
    thing,
    variable,
    volume,
    wave_of,
)
from support import HELM, ROOT, Test, by_name, dump, load, notes

RELEASE = [
    secret("x", PRE),
    thing("ServiceAccount", "z"),
    job("a", f"{PRE},post-install", pod=account("z")),
    app(),
    job("t", "test"),
]


class Built(Components):
    def build_from_chart(self, render, **more):
        self.write("app/charts/shop/Chart.yaml", "{apiVersion: v2, name: shop, version: 1.0.0}")
        self.write("app/charts/shop/values.yaml", "{}")
        self.write("app/charts/shop/templates/all.yaml", render)
        chart = {"helmCharts": [{"name": "shop", "releaseName": "shop"}]}
        self.write("app/kustomization.yaml", dump([{**chart, **more, "components": ["component"]}]))
        return by_name(self.call("kustomize", "build", "--enable-helm", "app").stdout)

    def test_it_gives_what_the_rewrite_gives(self):
        rules = {
            "rules": [
                {"match": {"event": "test"}, "hooks": "drop"},
                {
                    "match": {"kind": "Deployment"},
                    "labels": {"a/b": "c"},
                    "podAnnotations": {"d": "e"},
                },
            ]
        }
        for args, config in [
            ([], None),
            (DETECT, None),
            ([], rules),
            ([], rule({"name": "a"}, run="on-change")),
        ]:
            self.assert_same_as_rewrite(dump(RELEASE), *args, config=config)

    def test_a_render_that_needs_no_patch(self):
        self.assert_same_as_rewrite(dump([app()]))

    def test_a_name_is_no_pattern(self):
        self.assert_same_as_rewrite(
            dump(
                [
                    thing("Role", "a.b+", PRE),
                    thing("Role", "axb"),
                    custom("example.com/v1", "Secret", "y"),
                    secret("x", PRE),
                ]
            )
        )

    def test_a_stale_patch_fails_the_build(self):
        self.write_component(dump(RELEASE))
        for index, changed in [
            (0, secret("renamed", PRE)),
            (0, secret("x", POST)),
            (0, secret("x", PRE, 5)),
            (0, secret("x")),
            (1, thing("ServiceAccount", "z", notes={WAVE: "5"})),
            (2, job("a", f"{PRE},post-install", container={"image": "app:2"}, pod=account("z"))),
        ]:
            self.build(dump([*RELEASE[:index], changed, *RELEASE[index + 1 :]]), status=1)

    def test_a_new_hook_fails_the_build(self):
        known = [*RELEASE, job("d", "pre-delete")]
        self.assert_same_as_rewrite(dump(known))
        self.build(dump([*known, job("new", "test"), secret("new")]))
        for events in (PRE, "post-upgrade", "pre-delete"):
            self.build(dump([*known, job("new", events)]), status=1)

    def test_annotations_that_are_no_strings(self):
        for weight in ("5", "-5", "", "null", '""', "010", "true"):
            with self.subTest(weight):
                render = dump([secret("x", PRE, "WEIGHT")]).replace("WEIGHT", weight)
                self.assert_same_as_rewrite(render)
                self.assertIn(WAVE, notes(self.build_from_chart(render)["Secret/x"]))
                self.build(dump([secret("x", PRE, 7)]), status=1)

    def test_one_kind_and_name_in_two_groups(self):
        other = custom("serving.knative.dev/v1", "Service", "x")
        self.assert_same_as_rewrite(dump([other, thing("Service", "x", PRE)]))
        self.build(dump([other]), status=1)

    def test_no_password_is_copied_into_the_folder(self):
        def task(password):
            container = {"args": ["--password", password], **variable("DB", password)}
            return dump([job("a", f"{PRE},{POST}", container=container)])

        for config in (rule({"name": "a"}, run="on-change"), None):
            self.assert_same_as_rewrite(task("hunter2"), config=config)
            for path in (self.folder / "app/component").iterdir():
                self.assertNotIn("hunter2", path.read_text())
        self.assertEqual(self.build(task("hunter3")).count("hunter3"), 4)

    def test_corrections_inside_lists(self):
        def release(port, secret_name, setting):
            pulls = {"imagePullSecrets": [{"name": secret_name}, {"name": "b"}]}
            ports = [{"nodePort": port, "port": 80}]
            data = {"a": setting}
            return dump(
                [service("a", ports=ports), app(pod=pulls), thing("ConfigMap", "a", data=data)]
            )

        self.assert_same_as_rewrite(release(0, "", None))
        for now_set in ((30080, "", None), (0, "a", None), (0, "", "set")):
            self.build(release(*now_set), status=1)

    def test_copies_of_rights(self):
        def release(verb):
            rules = [{"verbs": [verb]}]
            subject = {"kind": "ServiceAccount", "name": "z", "namespace": "demo"}
            wide = binding("z", subject, "z", kind="ClusterRoleBinding", role_kind="ClusterRole")
            task = job("z", "post-delete", pod=account("z"))
            return dump([thing("ClusterRole", "z", rules=rules), wide, task])

        self.assert_same_as_rewrite(release("get"))
        self.build(release("delete"), status=1)

    def test_what_is_added_stays_in_the_namespace_of_the_chart_s_jobs(self):
        render = dump([job("a", "pre-install"), job("b", f"{PRE},{POST}")])
        self.write_component(render, *DETECT)
        built = self.build_from_chart(render, namespace="prod")
        self.assertGreater(len(built), 5)
        self.assertEqual(len({r["metadata"].get("namespace") for r in built.values()}), 1)

    def test_its_own_build_is_refused(self):
        self.write_component(dump(RELEASE))
        built = self.build(dump(RELEASE))
        for args in ([], ["--check"]):
            self.assertIn("--allow-empty", self.write_component(built, *args, status=2).stderr)
        self.write_component(dump(RELEASE), "--check")
        self.write_component(built, "--allow-empty")

    def test_a_job_with_a_folded_script_is_tested_but_for_that(self):
        config = rule({"name": "a"}, run="on-change")
        render = (
            "apiVersion: batch/v1\nkind: Job\nmetadata: {name: a}\nspec:\n  template:\n    spec:\n"
            "      containers:\n      - image: app:1\n        args:\n        - -c\n        - >\n"
            "          if true; then\n            seed\n          fi\n"
        )
        self.assert_same_as_rewrite(render, config=config)
        self.build(render.replace("app:1", "app:2"), status=1)
        self.write_component(render.replace("seed", "wipe"), "--check", config=config, status=1)

    def test_under_a_namespace_and_a_prefix(self):
        self.write_component(dump(RELEASE))
        built = by_name(self.build(dump(RELEASE), namespace="prod", namePrefix="p-"))
        self.assertEqual(
            [wave_of(built[name]) for name in ("ServiceAccount/p-z", "Job/p-a-post")], [-1000, 1000]
        )
        self.assertEqual({r["metadata"]["namespace"] for r in built.values()}, {"prod"})
        self.write_component(dump(RELEASE), *DETECT)
        for more, found in (({"namespace": "prod"}, False), ({"namePrefix": "p-"}, True)):
            ids = [f["id"] for f in self.findings(self.build(dump(RELEASE), **more), "--as-is")]
            self.assertEqual("orphaned-gate" in ids, found)

    def test_the_example_is_up_to_date_and_builds(self):
        self.call(ROOT / "examples/patches/patches.sh", "--check")
        built = self.call(
            "kustomize",
            "build",
            "--enable-helm",
            "--load-restrictor=LoadRestrictionsNone",
            ROOT / "examples/patches",
        ).stdout
        self.hook2wave(built, "check", "--as-is")


class OfAnApplication(Components):
    APP = ("--app", "app.yaml", "--repo", ".")

    def deploy(self, release, kustomize=None, **kustomization):
        self.write("app/charts/shop/Chart.yaml", "{apiVersion: v2, name: shop, version: 1.0.0}")
        self.write("app/charts/shop/values.yaml", "{}")
        self.write("app/charts/shop/templates/all.yaml", dump(release))
        chart = {"helmCharts": [{"name": "shop", "releaseName": "shop"}]}
        self.write("app/kustomization.yaml", dump([chart | kustomization]))
        self.write("app.yaml", dump([application(source=source("app", kustomize=kustomize))]))

    def built(self):
        return self.call("kustomize", "build", "--enable-helm", "app").stdout

    def test_it_plans_what_the_component_gets_to_see(self):
        task = job("a", PRE, pod=volume(configMap={"name": "env"}))
        self.write("app/before/kustomization.yaml", "{kind: Component, resources: [x.yaml]}")
        self.write("app/before/x.yaml", dump([secret("x", PRE)]))
        self.write("app/after/kustomization.yaml", "{kind: Component, nameSuffix: -s}")
        self.deploy(
            [task, app()],
            {"nameSuffix": "-t"},
            namePrefix="p-",
            configMapGenerator=[{"name": "env", "literals": ["a=b"]}],
            components=["before", "component", "after"],
        )
        before = (self.folder / "app/kustomization.yaml").read_text()
        for args in ([], ["--check"], []):
            self.write_component("", *self.APP, *args)
        self.assertEqual((self.folder / "app/kustomization.yaml").read_text(), before)
        waves = {resource["kind"]: wave_of(resource) for resource in load(self.built())}
        self.assertEqual(
            waves, {"ConfigMap": -1000, "Secret": -1000, "Job": -1000, "Deployment": None}
        )
        edits = self.hook2wave("", "patches", "--for", "chart", *self.APP).stdout
        self.assertIn("Job/a:", edits)

    def test_a_component_that_the_application_adds_is_left_out_too(self):
        self.deploy([secret("x", PRE)], {"components": ["component"]})
        for args in ([], ["--check"]):
            self.write_component("", *self.APP, *args)
        self.hook2wave("", "check", *self.APP)

    def test_the_reports_agree_with_the_build(self):
        for seed in range(6):
            with self.subTest(seed=seed):
                self.deploy(Generated(seed).without_copies(), components=["component"])
                self.write_component("", *self.APP, "--allow-empty")
                explained = self.hook2wave("", "explain", "-o", "json", *self.APP).stdout
                self.assertEqual(as_explained(explained), as_argo_cd_reads(self.built()))
                self.assertNotIn("helm.sh/hook: pre-install", self.built())
                checked = self.hook2wave("", "check", "-o", "json", *self.APP, status=None)
                audited = self.hook2wave("", "audit", "--repo=.", "app.yaml", "-ojson", status=None)
                (row,) = json.loads(audited.stdout)["applications"]
                self.assertEqual(row["findings"], json.loads(checked.stdout)["findings"])


class ForChart(Test):
    def setUp(self):
        super().setUp()
        self.env["PATH"] += f":{HELM[4].parent}"

    def test_helm_s_hooks_stay_and_argo_cd_alone_gets_it_right(self):
        for chart in example_charts(self.folder):
            before = by_name(self.call("helm", "template", "shop", chart).stdout)
            mend_chart(
                chart,
                self.hook2wave(
                    self.call("helm", "template", "shop", chart).stdout, "patches", "--for", "chart"
                ).stdout,
            )
            after = by_name(self.call("helm", "template", "shop", chart).stdout)
            for resource in (*after.values(), *before.values()):
                resource["metadata"]["annotations"] = {
                    k: v for k, v in notes(resource).items() if not k.startswith(ARGO)
                }
            self.assertEqual(after, before)
            for_argo = self.call("helm", "template", "shop", chart, "--set", "argocd=true").stdout
            self.assertEqual(self.findings(for_argo, "--as-is"), [])
