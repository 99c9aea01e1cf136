"""How `audit` finds a fleet, with a script in Helm's place."""

import json
import subprocess
import time

from checkout import URL, source, through_wrapper
from fleets import HANGS, Fleet, app_set, cluster, deployed, git, listed, settings
from releases import POST, app, application, job, thing
from support import AUTHOR, PROGRAM, by_name, dump, load


class Children(Fleet):
    def test_each_app_of_a_render_is_judged_once_and_a_cycle_ends(self):
        root, shop = deployed("root", "root"), deployed("shop", "hangs")
        self.chart([root, shop, deployed("middle", "middle")], "root")
        self.put("middle", shop, root, app_set(listed("a")))
        rows = {row["name"]: row for row in self.rows([root], status=1)}
        self.assertEqual(sorted(rows), ["a", "middle", "root", "shop"])
        self.assertEqual(
            [rows[name]["parent"] for name in ("a", "middle", "root")], ["set", "root", None]
        )
        self.assertEqual(len(self.calls().splitlines()), 2)

    def test_two_apps_of_one_name_are_both_judged_unless_a_cluster_has_given_one(self):
        self.put("root", deployed("shop", "hangs"))
        inputs = [deployed("root", "root"), deployed("shop")]
        self.assertEqual(self.verdicts(inputs, status=1), ["root fine", "shop broken", "shop fine"])
        inputs[1]["metadata"]["uid"] = "1"
        self.assertEqual(self.verdicts(inputs), ["root fine", "shop fine"])

    def test_an_app_that_renders_itself_with_a_random_value_ends(self):
        self.chart([deployed("root", "chart", targetRevision="RANDOM")])
        self.assertEqual(len(self.rows([deployed("root", "chart")], status=1)), 2)

    def test_a_fleet_without_end_is_refused_soon(self):
        self.chart([deployed(f"{name}-RANDOM", "chart") for name in "abc"])
        self.refuses(
            "limit of 20 levels", [deployed("root", "chart")], "audit", "--repo=repo", "--jobs=2"
        )
        self.assertLess(len(self.calls().splitlines()), 200)

    def test_too_many_apps_are_refused(self):
        many = [listed(*map(str, range(150)))] * 2
        self.assertIn(
            "limit of 20000 apps", self.error([app_set({"matrix": {"generators": many}})])
        )
        sets = [app_set(listed(*(f"{n}{i}" for i in range(10001)))) for n in "ab"]
        self.refuses("limit of 20000 apps", sets, "audit", "--repo=repo", "--jobs=2")

    def test_a_bare_list_is_read(self):
        self.assertEqual(
            self.verdicts(dump([[deployed("a"), deployed("b")]])), ["a fine", "b fine"]
        )

    def test_a_list_past_the_limit_on_values_is_read_item_by_item(self):
        apps = [deployed(name) | {"status": "STATUS"} for name in "abcd"]
        whole = {"apiVersion": "v1", "items": apps, "kind": "List"}
        numbers = f"[{'1,' * 800_000}1]"
        for text in (
            dump([whole]),
            dump([apps]),
            json.dumps(whole, indent=4).replace('"STATUS"', "STATUS"),
        ):
            self.assertEqual(len(self.rows(text.replace("STATUS", numbers))), 4)

    def test_a_long_application_is_not_taken_for_a_list(self):
        long = deployed("shop")
        long["spec"]["info"] = {"items": [{"text": "x" * 2**20}]}
        for text in (dump([long]), json.dumps(long, indent=2)):
            self.assertEqual(self.verdicts(text), ["shop fine"])

    def test_a_chart_in_place_of_applications_gets_its_values(self):
        self.chart([deployed("shop")], "root")
        values = self.write("prod.yaml", "a: b")
        self.assertEqual(self.verdicts("", "repo/root", "--values=prod.yaml"), ["shop fine"])
        self.assertIn(f"--name-template root --namespace argocd --values {values} ", self.calls())
        self.refuses(
            "--values is for a path that is a chart", "", "audit", "repo/fine", "--values=prod.yaml"
        )
        self.refuses("--values needs --app", [app()], "--values=prod.yaml")
        self.write("repo/root/fails", "")
        self.assertEqual(self.verdicts("", "repo/root", status=2), ["repo/root failed"])


class Sets(Fleet):
    def test_a_generator_that_needs_a_forge_costs_only_its_own_apps(self):
        rows = self.rows([app_set({"pullRequest": {}}, listed("a"))], status=2)
        self.assertEqual([row["verdict"] for row in rows], ["skipped", "fine"])
        self.assertIn("argocd appset generate", rows[0]["error"])

    def test_a_set_that_argo_cd_refuses_has_no_apps(self):
        for generator, cause in [
            (listed("a"), 'two Applications "a"'),
            (listed("B_"), "no DNS name"),
            (listed("b", size=1), "only texts"),
            ({"clusters": None}, "clusters: {}"),
            (git(files=[{"path": "../*.yaml"}]), "not inside the repository"),
            ({"matrix": {"generators": [listed("b"), listed("c")]}}, '"name" different values'),
            (listed("b") | {"selector": {"matchLabels": {"a": True}}}, "in quotes"),
        ]:
            self.assertIn(cause, self.error([app_set(listed("a"), generator)]))

    def test_a_parameter_becomes_no_template_and_no_path_outside(self):
        self.write("outside/all.yaml", dump([app()]))
        self.write("outside/config.yaml", "name: a")
        self.assertIn(
            "no folder of the checkout",
            self.error([app_set(listed("a", to="../outside"), path="{{to}}")]),
        )
        self.assertIn(
            '"{{other}}"',
            self.error([app_set(listed("a", to="{{other}}", other="fine"), path="{{to}}")]),
        )
        (self.folder / "repo/config.yaml").symlink_to("../outside/config.yaml")
        self.assertIn(
            "outside the repository", self.error([app_set(git(files=[{"path": "config.yaml"}]))])
        )
        again = [listed("in-cluster", to="{{server}}"), {"clusters": {"values": {"a": "{{to}}"}}}]
        self.assertIn(
            "into a template", self.error([app_set({"matrix": {"generators": again}})], "skipped")
        )

    def test_folders_are_those_that_git_would_have(self):
        (self.folder / "repo/empty").mkdir()
        self.put(".hidden", app())
        folders = [app_set(git(directories=[{"path": "*"}]), name="{{path.basenameNormalized}}")]
        self.assertEqual(self.verdicts(folders), ["fine fine", "hangs fine"])
        shown = settings({"reposerver.include.hidden.directories": "true"}, "argocd-cmd-params-cm")
        self.assertIn("hidden fine", self.verdicts([*folders, shown]))

    def test_clusters_come_from_the_inputs_and_from_any_render(self):
        shops = app_set({"clusters": {"selector": {"matchLabels": {"shop": "yes"}}}})
        self.assertIn("their Secrets", self.error([shops], "skipped"))
        self.assertEqual(self.verdicts([app_set({"clusters": {}})]), ["in-cluster fine"])
        self.put("clusters", cluster("west", shop="yes"), cluster("lab"))
        self.assertEqual(
            self.verdicts([shops, cluster("east", shop="yes"), deployed("hub", "clusters")]),
            ["east fine", "hub fine", "west fine"],
        )

    def test_a_cluster_that_a_set_s_own_app_renders_counts_too(self):
        self.put("clusters", cluster("west"))
        self.assertEqual(
            self.verdicts([app_set({"clusters": {}}, path="clusters")]),
            ["in-cluster fine", "west fine"],
        )


class Settings(Fleet):
    def setUp(self):
        super().setUp()
        target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "app"}
        scaler = thing("HorizontalPodAutoscaler", "app") | {"apiVersion": "autoscaling/v2"}
        scaler["spec"] = {"scaleTargetRef": target, "minReplicas": 2, "maxReplicas": 4}
        workload = app("app")
        workload["spec"]["replicas"] = 1
        self.put("scaled", workload, scaler)
        self.scaled = deployed("shop", "scaled")

    def shop(self, data, **options):
        inputs = [self.scaled, settings(data)]
        return self.rows(inputs, status=None, **options)[0]["verdict"]

    def test_what_is_ignored_or_excluded_for_all_apps(self):
        ignored = "resource.customizations.ignoreDifferences"
        replicas = "jsonPointers: [/spec/replicas]"
        for data, verdict in [
            ({}, "drifts"),
            ({f"{ignored}.apps_Deployment": replicas}, "fine"),
            ({f"{ignored}.apps_StatefulSet": replicas}, "drifts"),
            ({f"{ignored}.all": "managedFieldsManagers: [kube-controller-manager]"}, "fine"),
            ({f"{ignored}.all": "managedFieldsManagers: [rancher]"}, "drifts"),
            (
                {"resource.customizations": dump([{"apps/*": {"ignoreDifferences": replicas}}])},
                "fine",
            ),
            ({"resource.exclusions": "- {apiGroups: [apps, batch], clusters: ['*']}"}, "fine"),
            ({"resource.exclusions": "- {apiGroups: [apps], clusters: ['https://a']}"}, "drifts"),
            ({"resource.inclusions": "- {kinds: [Secret]}"}, "fine"),
            ({"resource.inclusions": "- {kinds: [Deployment]}"}, "drifts"),
            ({"resource.exclusions": "- ["}, "failed"),
        ]:
            self.assertEqual(self.shop(data), verdict, data)

    def test_settings_in_a_render_count_for_apps_that_were_judged_before(self):
        key = "resource.customizations.ignoreDifferences.all"
        self.put("own", settings({key: "jsonPointers: [/spec/replicas]"}))
        inputs = [deployed("own", "own"), self.scaled]
        self.assertEqual(self.verdicts(inputs, "--jobs=1"), ["own fine", "shop fine"])
        self.assertIn("shop drifts", self.verdicts([*inputs, settings({key: ""})], status=1))

    def test_a_health_check_of_the_admin_s_is_not_second_guessed(self):
        self.chart([app(spec={"paused": True}), job("a", POST)])
        self.scaled = application(source=through_wrapper())
        self.assertEqual(self.shop({}), "broken")
        self.assertEqual(
            self.shop({"resource.customizations.health.apps_Deployment": "return {}"}), "fine"
        )

    def test_tracking_and_the_diff_are_as_argo_cd_has_them_unless_the_config_says(self):
        def ids(data, **options):
            (row,) = self.rows([self.scaled, settings(data)], status=None, **options)
            return {f["id"] for f in row["findings"] if f["severity"] != "note"}

        schedule = thing("Schedule", "a") | {"apiVersion": "velero.io/v1", "spec": {"template": {}}}
        self.put("scaled", schedule)
        method = "application.resourceTrackingMethod"
        self.assertIn("generated-backups", ids({method: "label"}))
        self.assertEqual(ids({method: "annotation"}), set())
        self.assertIn(
            "generated-backups",
            ids({method: "annotation"}, config={"argocd": {"tracking": "label"}}),
        )
        self.put(
            "scaled",
            thing("Job", "a")
            | {
                "apiVersion": "batch/v1",
                "metadata": {
                    "name": "a",
                    "annotations": {"argocd.argoproj.io/sync-options": "Force=true"},
                },
                "spec": HANGS[1]["spec"],
            },
        )
        on = {"controller.diff.server.side": "true"}
        self.assertIn("server-side-diff", ids(on) - ids({}))
        self.assertEqual(ids(on, config={"argocd": {"serverSideDiff": False}}), ids({}))

    def test_an_app_outside_argo_cd_s_namespace_has_that_in_its_name(self):
        self.chart([app()])
        own = settings({"application.namespaces": "*"})
        own["metadata"]["namespace"] = "argocd"
        shop = deployed(
            "shop", "chart", helm={"parameters": [{"name": "a", "value": "$ARGOCD_APP_NAME"}]}
        )
        shop["metadata"]["namespace"] = "team"
        self.rows([shop, own])
        self.assertIn("--name-template shop --namespace demo --set a=team_shop ", self.calls())

    def test_the_config_says_which_plugins_only_run_helm(self):
        self.chart(HANGS)
        apps = [deployed("shop", "chart", plugin={"name": "vault-helm"})]
        self.assertIn("argocd.plugins", self.error(apps, "skipped"))
        config = {"argocd": {"plugins": {"*-helm": "helm"}}}
        self.assertEqual(self.verdicts(apps, config=config, status=1), ["shop broken"])
        self.refuses("plugins", apps, "audit", config={"argocd": {"plugins": {"a": "jsonnet"}}})


class Sources(Fleet):
    def test_a_checkout_with_remotes_serves_only_those(self):
        apps = [
            deployed("ours"),
            application("theirs", source=source("fine", repoURL="https://git.example.com/other")),
        ]
        self.call("git", "init", "-q", "repo")
        self.call("git", "-C", "repo", "remote", "add", "local", "/a/mirror")
        self.assertEqual(self.verdicts(apps), ["ours fine", "theirs fine"])
        self.call(
            "git",
            "-C",
            "repo",
            "remote",
            "add",
            "origin",
            "ssh://git@git.example.com:22/deployments",
        )
        self.assertEqual(self.verdicts(apps, status=2), ["ours fine", "theirs skipped"])
        (self.folder / "repo").rename(self.folder / "first")
        for command in (["add", "-A"], [*AUTHOR, "commit", "-m."], ["worktree", "add", "../repo"]):
            self.call("git", "-C", "first", *command)
        self.assertEqual(
            self.verdicts(apps, status=2, env={"PATH": ""}), ["ours fine", "theirs skipped"]
        )

    def test_a_field_of_the_wrong_type_fails(self):
        for fields, cause in [
            ({"targetRevision": 1.1}, "targetRevision must be text, in quotes"),
            (
                {"helm": {"parameters": [{"name": "a", "value": True}]}},
                "parameters.[].value must be text",
            ),
            ({"helm": {"parameters": {"a": "b"}}}, "helm.parameters must be a list"),
            ({"helm": {"skipCrds": "true"}}, "skipCrds must be true or false"),
            ({"kustomize": {"commonLabels": {"a": 1}}}, "commonLabels.* must be text"),
            ({"directory": "deep"}, "directory must be a mapping"),
        ]:
            self.assertIn(cause, self.error([deployed("shop", **fields)]))

    def test_an_oci_artifact_is_named_by_its_url_and_tag_or_digest(self):
        self.chart([app()], "served/chart/charts/inner")
        self.chart(HANGS, "served/chart")
        helm = self.folder / "bin/helm"
        pull = f"""[ "$1" = pull ] && echo "$@" >>"$CALLS" && case "$*" in
            *manifests) echo 'Error: no layer with mediatype' >&2; exit 1 ;;
            *) exec cp -R {self.folder}/repo/served/chart "${{3#*=}}" ;; esac"""
        helm.write_text(helm.read_text().replace("\n", f"\n{pull}\n", 1))
        url, digest = "oci://registry.example.com/chart", f"sha256:{'0' * 64}"
        for path, revision, verdict, ending in [
            (".", "1.0.0", "broken", f"--version=1.0.0 -- {url}\n"),
            ("charts/inner", digest, "fine", f"--version= -- {url}@{digest}\n"),
        ]:
            apps = [deployed("shop", path, repoURL=url, targetRevision=revision)]
            self.assertEqual(self.verdicts(apps, status=None), [f"shop {verdict}"])
            self.assertIn(ending, self.calls())
        apps = [deployed("shop", repoURL="oci://registry.example.com/manifests")]
        self.assertIn("--repo oci://", self.error(apps, "skipped"))
        self.rows(apps, "--repo=oci://registry.example.com/manifests=repo")

    def test_a_directory_passes_over_what_argo_cd_does(self):
        self.write("repo/fine/chart/Chart.yaml", "apiVersion: v2\nname: nested")
        self.write("repo/fine/chart/templates/a.yaml", '{{ include "a" . }}')
        (self.folder / "repo/fine/gone.yaml").symlink_to("nowhere")
        apps = [deployed("shop", directory={"recurse": True})]
        self.assertEqual(self.rows(apps)[0]["resources"], 1)
        (self.folder / "repo/fine/out.yaml").symlink_to(self.write("out.yaml", dump([app()])))
        self.assertIn("outside the repository", self.error(apps))

    def test_the_next_run_clears_what_a_killed_one_has_left_and_nothing_else(self):
        self.chart([app()])
        self.write("bin/slow", f"#!/bin/sh\ntouch {self.folder}/started; exec sleep 100").chmod(
            0o755
        )
        command = [PROGRAM, "audit", "--repo=repo", self.deploy(source())]
        slow = subprocess.Popen(
            command, cwd=self.folder, env=self.env | {"HOOK2WAVE_HELM": f"{self.folder}/bin/slow"}
        )
        self.addCleanup(slow.kill)
        while not (self.folder / "started").exists() and slow.poll() is None:
            time.sleep(0.02)
        (left,) = self.temp.iterdir()
        users = self.write("tmp/hook2wave-backup/a", "").parent
        self.call(*command)
        self.assertTrue(left.exists())
        slow.kill()
        slow.wait()
        for _ in range(100):
            self.call(*command)
            if not left.exists():
                break
        self.assertEqual(list(self.temp.iterdir()), [users])


class OneAppOfIt(Fleet):
    def setUp(self):
        super().setUp()
        self.put("null", app(meta={"labels": {"a": None}}))
        self.chart([deployed("child", "null")], "root")
        self.write("apps/root.yaml", dump([deployed("root", "root")]))
        self.set = self.write(
            "apps/set.yaml", "# Ours.\n" + dump([app_set(listed("a", "b"), path="null")])
        )

    def on(self, name, *args, **options):
        return self.hook2wave(
            "", *args, "--app=apps", "--repo=repo", f"--release={name}", **options
        )

    def test_each_command_takes_a_generated_or_rendered_app(self):
        for name in ("a", "child"):
            self.assertEqual(len(by_name(self.on(name).stdout)), 1)
            self.on(name, "check", status=1)
        self.assertIn('no Application that is named "c"', self.on("c", status=2).stderr)
        self.refuses("leads to 2 Applications", self.set.read_text(), "--app=-", "--repo=repo")
        self.assertEqual(list(self.temp.iterdir()), [])

    def test_application_edits_the_set_of_a_generated_app(self):
        self.on("a", "application", "--output-file", self.set)
        self.assertTrue(self.set.read_text().startswith("# Ours."))
        self.assertEqual(self.verdicts("", self.set), ["a fine", "b fine"])

    def test_application_only_prints_an_app_that_a_chart_renders(self):
        self.assertIn(
            "root renders this", self.on("child", "application", "--output-file=x", status=2).stderr
        )
        (mended,) = load(self.on("child", "application").stdout)
        self.assertEqual(self.verdicts([mended]), ["child fine"])
        self.assertEqual(mended["spec"]["source"]["repoURL"], URL)
