"""Gates, as far as the output shows. The live suite shows what they then do."""

import json

import yaml

from finding_test import ANY, DETECT
from releases import (
    HOOK,
    POST,
    PRE,
    ROLE,
    account,
    app,
    custom,
    held,
    job,
    mounts,
    rule,
    runner,
    secret,
    service,
    thing,
    wave_of,
)
from support import Test, by_name, dump, load, notes

LINUX = {"kubernetes.io/os": "linux"}
MARKER = "ConfigMap/shop-hook2wave-installed"


def added(result, role, kind):
    return [r for r in result.values() if notes(r).get(ROLE) == role and r["kind"] == kind]


def pod_of(resource):
    return resource["spec"]["template"]["spec"]


class Detect(Test):
    def detect(self, release, *args, **options):
        return self.rewrite(release, *DETECT, *args, **options)

    def test_only_one_sided_runs_are_held_and_their_pods_are_untouched(self):
        release = [
            job("a", PRE),
            job("b", "post-install,pre-upgrade"),
            job("c", f"{PRE},post-install"),
        ]
        result = self.detect(release)
        self.assertEqual(held(result), {"b": "upgrade", "b-post": "install", "c-post": "install"})
        self.assertEqual(
            result["Job/b"]["spec"],
            {**release[1]["spec"], "completionMode": "Indexed", "completions": 1, "parallelism": 0},
        )
        self.assertLess(wave_of(result["Job/b"]), 0)
        self.assertGreater(wave_of(result[MARKER]), wave_of(result["Job/c-post"]))

    def test_the_marker_is_always_written_and_adds_no_wave_to_wait_for(self):
        for release in ([app()], [job("a", "pre-upgrade"), app()]):
            self.assertEqual(wave_of(self.detect(release)[MARKER]), -1)
        self.assertEqual(self.hook2wave("", *DETECT, "--allow-empty").stdout, "")

    def test_the_gates_have_only_the_rights_that_they_use(self):
        jobs = [job("a", "pre-install"), job("b", "post-upgrade"), job("c", PRE, 1)]
        (role,) = added(self.detect([*jobs, app()]), "gate", "Role")
        self.assertEqual(
            [
                (*r["apiGroups"], *r["resources"], *r["resourceNames"], *r["verbs"])
                for r in role["rules"]
            ],
            [
                ("", "configmaps", role["metadata"]["name"], "get", "patch"),
                ("apps", "deployments", "app", "get"),
                ("batch", "jobs", "a", "get", "patch"),
                ("batch", "jobs", "b", "get", "patch"),
            ],
        )

    def test_the_gate_is_scheduled_and_pulled_as_its_task(self):
        same = {
            "nodeSelector": {"pool": "a\nb"},
            "tolerations": [{"operator": "Exists"}],
            "imagePullSecrets": [{"name": "pull"}],
        }
        nodes = {"nodeAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": []}}
        task = job(
            "a",
            "pre-upgrade",
            pod={**same, **mounts("x"), "affinity": {**nodes, "podAffinity": {"k": "v"}}},
        )
        result = self.detect(
            [task, secret("pull"), secret("x")], config={"gateImage": "mirror/kubectl:1"}
        )
        (gate,) = map(pod_of, added(result, "gate", "Job"))
        self.assertLessEqual(
            {**same, "affinity": nodes, "nodeSelector": same["nodeSelector"] | LINUX}.items(),
            gate.items(),
        )
        self.assertEqual(gate["containers"][0]["image"], "mirror/kubectl:1")
        self.assertEqual(
            [wave_of(result[f"Secret/{name}"]) for name in ("pull", "x")], [-1001, None]
        )

    def test_names_fit_and_never_collide(self):
        release = [
            job("a" * 63, "pre-install"),
            job("a" * 62 + "b", "pre-install"),
            job("x.y", "post-install"),
        ]
        release += [
            job("twice", "pre-install"),
            job("twice", "pre-upgrade"),
            job(None, "pre-upgrade", meta={"generateName": "g-"}),
        ]
        release += [thing("ConfigMap", "shop-hook2wave-installed"), app()]
        output = self.hook2wave(release, *DETECT).stdout
        result = self.detect(release)
        self.assertEqual(len(result), len(load(output)))
        self.assertEqual(len(held(result)), 6)
        for resource in result.values():
            self.assertRegex(resource["metadata"]["name"], r"^[a-z0-9-]{1,61}$")
        other = by_name(
            self.hook2wave(
                [job("twice", "pre-install"), app()], "--operation", "detect", "--release", "shop-2"
            ).stdout
        )
        self.assertEqual(other.keys() & result.keys(), {"Job/twice", "Deployment/app"})

    def test_what_cannot_be_held_stays_ahead(self):
        for task in (
            thing("Pod", "a", "post-install,pre-install", spec={}),
            job("a", "pre-install", spec={"completions": 3}),
        ):
            self.assertEqual(held(self.detect([task])), {})
            self.assertIn("[held-task]", self.hook2wave([task], *DETECT).stderr)
        result = self.detect(
            [secret("x"), job("a", "pre-upgrade", pod=mounts("x"), spec={"parallelism": 2})]
        )
        self.assertEqual(wave_of(result["Job/a"]), -1000)

    def test_the_gates_of_a_job_in_another_namespace_live_with_the_app(self):
        task = job("a", "pre-install", meta={"namespace": "ops"})
        for more, args, home in [
            (app(meta={"namespace": "shop"}), [], "shop"),
            (app(), ["-n", "shop"], "shop"),
            (thing("Role", "r", meta={"namespace": "other"}), [], "ops"),
        ]:
            result = self.detect([task, more], *args)
            self.assertEqual(result[MARKER]["metadata"]["namespace"], home)
            output = load(self.hook2wave([task, more], *DETECT, *args).stdout)
            bindings = [r for r in output if r["kind"] == "RoleBinding"]
            self.assertEqual(
                {(r["metadata"]["namespace"], r["subjects"][0]["namespace"]) for r in bindings},
                {("ops", home), (home, home)},
            )

    def test_a_broad_rule_annotates_the_gates_but_does_not_move_them(self):
        config = {
            "rules": [
                {"match": {"kind": ["Job", "Role"]}, "wave": -7, "annotations": {"team": "a"}},
                {"match": {"kind": "Role"}, "hooks": "drop"},
            ]
        }
        result = self.detect([job("a", "pre-install"), thing("Role", "r")], config=config)
        for resource in added(result, "gate", "Job") + added(result, "gate", "Role"):
            self.assertEqual(
                (notes(resource)["team"], notes(resource)[HOOK], wave_of(resource)),
                ("a", "Sync", -7 if resource["kind"] == "Job" else -8),
            )
        self.assertEqual(len(added(result, "gate", "Role")), 1)

    def test_an_on_change_job_is_not_held(self):
        self.assertEqual(
            held(
                self.detect([job("a", "pre-install")], config=rule({"name": "a*"}, run="on-change"))
            ),
            {},
        )

    def test_every_way_to_ask_gives_the_same(self):
        release = [job("a", "pre-install"), job("b", POST), app()]
        expected = self.detect(release)
        self.assertEqual(
            self.rewrite(release, "--release", "shop", config={"operation": "detect"}), expected
        )
        self.assertNotIn(
            MARKER, self.rewrite(release, "--operation", "any", config={"operation": "detect"})
        )
        self.assertEqual(
            by_name(self.hook2wave("".join(map(json.dumps, release)), *DETECT).stdout), expected
        )
        self.hook2wave([{"kind": "List", "items": release}], *DETECT, "--output-dir", "out")
        self.assertEqual(
            by_name("---\n".join(p.read_text() for p in self.folder.glob("out/*.yaml"))), expected
        )

    def test_where_it_does_not_apply_that_is_said(self):
        release = dump([job("a", "pre-install")])
        self.refuses("not a release's name", release, "--operation", "detect", "--release", "A b")
        self.refuses("--stream does not go", release, *DETECT, "--stream")
        for engine, instead in (("helm", "Helm itself tells"), ("pulumi", "Pulumi runs each Job")):
            done = self.hook2wave(release, *DETECT, "--engine", engine)
            self.assertIn(instead, done.stderr)
            self.assertEqual(done.stdout, self.hook2wave(release, "--engine", engine).stdout)
        self.assertEqual(
            self.hook2wave(release, "post-render", config={"operation": "detect"}).stderr, ""
        )

    def test_explain_shows_both_syncs_and_no_gate(self):
        text = self.hook2wave(
            [job("a", "pre-install"), job("b", PRE, 1), job("c", "post-upgrade")],
            "explain",
            "--operation",
            "detect",
        ).stdout
        self.assertIn("the first sync runs: a, b\n", text)
        self.assertIn("later syncs run: b, c\n", text)
        self.assertNotIn("gate", text)

    def test_its_own_output_has_no_warning(self):
        output = self.hook2wave(
            [secret("x"), job("a", "pre-upgrade", pod=mounts("x"))], *DETECT
        ).stdout
        self.assertEqual([f for f in self.findings(output, *DETECT) if f["severity"] != "note"], [])

    def gate(self, release, *args, **options):
        (gate,) = added(self.detect(release, *args, **options), "gate", "Job")
        return gate

    def test_a_gate_has_no_key_twice_and_reads_the_marker_last(self):
        result = self.detect([job("a", "pre-install")])
        (container,) = pod_of(*added(result, "gate", "Job"))["containers"]
        sources = [result["ConfigMap/" + s["configMapRef"]["name"]] for s in container["envFrom"]]
        self.assertEqual([notes(r)[ROLE] for r in sources], ["gate", "done", "marker"])
        self.assertEqual({notes(r)[HOOK] for r in sources}, {"Sync"})
        self.assertEqual((container.get("env"), container["args"][-1]), (None, "$(install)"))

    def test_each_chart_has_a_marker_of_its_own_and_the_release_s_counts(self):
        names = []
        for chart in "ab":
            text = (
                f"# Source: {chart}/charts/db/templates/job.yaml\n"
                + dump([job(chart, "pre-install")])[4:]
            )
            result = self.detect(text)
            (container,) = pod_of(*added(result, "gate", "Job"))["containers"]
            read = [source["configMapRef"]["name"] for source in container["envFrom"]]
            self.assertEqual(
                read[-2:], ["shop-hook2wave-installed", f"shop-hook2wave-installed-{chart}"]
            )
            names.append(result.keys())
        self.assertFalse(names[0] & names[1])

    def test_a_chart_s_name_that_is_no_dns_label_gives_way_to_a_digest(self):
        for chart in ("my.chart", "My_Chart"):
            text = f"# Source: {chart}/templates/job.yaml\n" + dump([job("a", "pre-install")])[4:]
            (marker,) = added(self.detect(text), "marker", "ConfigMap")
            self.assertRegex(marker["metadata"]["name"], "^shop-hook2wave-installed-[0-9a-f]{8}$")

    def test_a_gate_names_a_namespace_only_if_its_job_does(self):
        release = [job("a", "pre-install", meta={"namespace": "ops"}), job("b", "pre-install", 1)]
        result = self.detect(release, "-n", "ops")
        for gate in added(result, "gate", "Job"):
            namespace, pod = gate["metadata"].get("namespace"), pod_of(gate)
            self.assertEqual(
                namespace, "ops" if gate["metadata"]["name"].startswith("a-") else None
            )
            names = [
                f"{kind}/{pod['serviceAccountName']}"
                for kind in ("ServiceAccount", "Role", "RoleBinding", "ConfigMap")
            ]
            names.append("ConfigMap/" + pod["containers"][0]["envFrom"][-1]["configMapRef"]["name"])
            self.assertEqual(
                {result[name]["metadata"].get("namespace") for name in names}, {namespace}
            )

    def test_openshift_picks_the_user(self):
        release = [job("a", "pre-install")]
        route = thing("Route", "r", apiVersion="route.openshift.io/v1")
        for more, options, user in [
            ([], {}, 65532),
            ([route], {}, None),
            ([route], {"config": {"openShift": False}}, 65532),
            ([], {"config": {"openShift": True}}, None),
            ([], {"env": {"KUBE_API_VERSIONS": "v1,security.openshift.io/v1"}}, None),
        ]:
            context = pod_of(self.gate(release + more, **options))["securityContext"]
            self.assertEqual((context["runAsNonRoot"], context.get("runAsUser")), (True, user))

    def test_the_gate_of_a_windows_job_runs_on_linux(self):
        windows = {"nodeSelector": {"kubernetes.io/os": "windows", "pool": "w"}}
        self.assertEqual(
            pod_of(self.gate([job("a", "pre-install", pod=windows)]))["nodeSelector"], LINUX
        )

    def test_pull_secrets_come_from_the_service_account_and_the_config(self):
        own = thing("ServiceAccount", "z", imagePullSecrets=[{"name": "pull"}])
        gate = self.gate(
            [own, job("a", "pre-install", pod=account("z"))], config={"gatePullSecrets": ["mirror"]}
        )
        self.assertEqual(pod_of(gate)["imagePullSecrets"], [{"name": "mirror"}, {"name": "pull"}])

    def test_rules_reach_all_that_is_added_at_once(self):
        config = rule({}, labels={"team": "a"}, podAnnotations={"scrape": "no"})
        result = self.detect([job("a", "pre-install")], config=config)
        self.assertEqual({r["metadata"]["labels"]["team"] for r in result.values()}, {"a"})
        pod = added(result, "gate", "Job")[0]["spec"]["template"]["metadata"]
        self.assertEqual((pod["labels"]["team"], pod["annotations"]["scrape"]), ("a", "no"))

    def test_what_is_added_has_the_input_s_line_ends(self):
        release = dump([job("a", "pre-install,post-install")]).replace("\n", "\r\n").encode()
        self.assertNotRegex(self.hook2wave(release, *DETECT).stdout, b"[^\r]\n")

    def test_an_ingress_goes_behind_the_waves_that_only_gates_add(self):
        release = [thing("Ingress", "web"), job("a", "post-install,pre-upgrade")]
        result = self.detect(release)
        self.assertEqual(max(result, key=lambda name: wave_of(result[name])), "Ingress/web")
        self.assertIsNone(wave_of(self.detect([*release, job("b", POST)])["Ingress/web"]))

    def test_an_ingress_stays_where_it_is_if_the_marker_comes_before_it(self):
        result = self.detect([thing("Ingress", "web"), job("a", "pre-install")])
        self.assertIsNone(wave_of(result["Ingress/web"]))


def labelled(instance, name=None):
    labels = {"app.kubernetes.io/instance": instance, "app.kubernetes.io/name": name}
    return {"labels": {key: value for key, value in labels.items() if value}}


class Default(Test):
    HELD = [job("seed", "post-install"), job("migrate", "pre-upgrade"), app()]

    def marker(self, release, *args):
        (marker,) = added(self.rewrite(release, *args), "marker", "ConfigMap")
        return marker["metadata"]["name"]

    def test_it_is_detect_wherever_a_job_is_held(self):
        self.assertEqual(
            self.rewrite(self.HELD, "--release=shop"), self.rewrite(self.HELD, *DETECT)
        )

    def test_it_adds_nothing_where_each_job_is_for_both(self):
        release = [secret("x"), job("a", PRE, pod=mounts("x")), job("b", f"{PRE},{POST}"), app()]
        done = self.hook2wave(release)
        self.assertEqual((done.stdout, done.stderr), (self.hook2wave(release, *ANY).stdout, ""))

    def test_one_line_says_what_was_added_and_how_to_opt_out(self):
        for args in ([], ["--output-dir=out"], ["patches", "--output-dir=component"]):
            (line,) = self.hook2wave(self.HELD, *args).stderr.splitlines()
            self.assertRegex(line, 'added 9 objects .*"operation: any"')
        self.assertEqual(len(self.rewrite(self.HELD)), len(self.HELD) + 9)
        for args in (["--quiet"], DETECT, ["patches", "--output-dir=component", "--check"]):
            self.assertEqual(self.hook2wave(self.HELD, *args).stderr, "")

    def test_what_cannot_add_gates_takes_any(self):
        for args in (
            ["--stream"],
            ["--engine=helm"],
            ["--engine=pulumi"],
            ["patches", "--for=chart"],
        ):
            self.assertEqual(
                self.hook2wave(self.HELD, *args).stdout,
                self.hook2wave(self.HELD, *args, *ANY).stdout,
            )
            self.assertNotIn("held-task", self.hook2wave(self.HELD, *args).stderr)

    def test_the_labels_give_the_name_that_the_flag_would(self):
        for meta in (labelled("shop"), {"labels": {"release": "shop"}}):
            release = [
                job("seed", "post-install"),
                app("db", meta=labelled("shop-db")),
                app(meta=meta),
            ]
            text = "# Source: store/templates/all.yaml\n" + dump(release)[4:]
            self.assertEqual(self.marker(text), "shop-hook2wave-installed-store")
            self.assertEqual(self.rewrite(text), self.rewrite(text, "--release=shop"))

    def test_a_label_that_is_no_name_gives_way_to_a_digest(self):
        release = [job("seed", "post-install", meta=labelled("My_Shop", "a.b"))]
        self.assertRegex(self.marker(release), "^[0-9a-f]{8}-hook2wave-installed-[0-9a-f]{8}$")

    def test_the_marker_s_name_outlasts_a_version(self):
        def seed(name="seed", **meta):
            return job(name, "post-install", meta=meta)

        for first, second, name in [
            ([seed("s3"), app()], [seed("s3"), job("m", "pre-upgrade"), app("a")], "s3"),
            ([seed()], [seed(), seed("seed-more")], "seed"),
            ([seed("seed-1-2"), app()], [seed("seed-1-3"), app(), app("app-b")], "app"),
            ([seed("seed-v1"), app()], [seed("seed-fa3b7"), app()], "app"),
        ]:
            self.assertEqual(
                {self.marker(first), self.marker(second)}, {f"{name}-hook2wave-installed"}
            )
        versions = [[seed(name, **labelled("shop", "store"))] for name in ("seed", "fill")]
        self.assertEqual(set(map(self.marker, versions)), {"shop-hook2wave-installed-store"})

    def test_an_install_job_stays_done_even_if_the_marker_s_name_changes(self):
        first = self.rewrite([job("seed", "post-install")])
        second = self.rewrite([job("seed", "post-install"), job("a", "post-install")])
        (done,) = added(first, "done", "ConfigMap")
        self.assertIn("ConfigMap/" + done["metadata"]["name"], second)

    def test_two_releases_in_a_namespace_share_nothing(self):
        def release(name, meta):
            return [job(f"seed-{name}", "post-install", meta=meta), app(f"web-{name}", meta=meta)]

        for metas in ([None, None], [labelled("a"), labelled("b")], [labelled("same")] * 2):
            for names in (["a", "b"], ["1", "2"]):
                first, second = map(self.rewrite, map(release, names, metas))
                self.assertFalse(first.keys() & second.keys())


class Probe(Test):
    CHECK = job("check", "pre-upgrade")

    def probe(self, release, *args):
        result = self.rewrite(release, *args)
        (probe,) = added(result, "probe", "Job")
        return result, probe, result["ConfigMap/" + pod_of(probe)["serviceAccountName"]]["data"]

    def signs(self, release, *args):
        items = yaml.safe_load(self.probe(release, *args)[2]["objects"])["items"][1:]
        return ["/".join([item["kind"], *item["metadata"].values()]) for item in items]

    def test_it_comes_first_with_a_deadline_and_only_what_it_needs(self):
        own = job("own", notes={HOOK: "PreSync"})
        pulled = job("check", "pre-upgrade", 1, pod={"imagePullSecrets": [{"name": "pull"}]})
        urgent = job("check", "pre-upgrade", 1, pod={"priorityClassName": "high"})
        for release, place, beside in [
            ([self.CHECK, secret("x", PRE, -7)], ("Sync", -1008), []),
            ([job("seed", "post-install")], ("Sync", -1), []),
            ([pulled, own], ("PreSync", -1), []),
            ([urgent, own], ("PreSync", -1), []),
            ([pulled, own, secret("pull")], ("Sync", -1000), ["Secret/pull"]),
            (
                [urgent, own, thing("PriorityClass", "high")],
                ("Sync", -1000),
                ["PriorityClass/high"],
            ),
        ]:
            result, probe, _ = self.probe([*release, app()])
            self.assertEqual((notes(probe)[HOOK], wave_of(probe)), place)
            self.assertLessEqual(probe["spec"]["activeDeadlineSeconds"], 300)
            others = [
                n for n, r in result.items() if wave_of(r) == place[1] and ROLE not in notes(r)
            ]
            self.assertEqual(others, beside)

    def test_it_looks_for_services_or_else_for_workloads(self):
        early = [service("db", 5432), runner("StatefulSet", "db")]
        early.append(
            job("a", "pre-install", container={"env": [{"name": "PGHOST", "value": "db"}]})
        )
        for release, signs in [
            ([app(), service("web"), service("a")], ["Service/a", "Service/web"]),
            ([app(), runner("StatefulSet", "db")], ["StatefulSet/db", "Deployment/app"]),
            ([app(), *early], ["Deployment/app"]),
            (early, ["Service/db"]),
            ([custom("postgresql.cnpg.io/v1", "Cluster", "pg")], ["Service/pg-rw"]),
            ([app(), app("b", meta={"namespace": "other"})], ["Deployment/app"]),
            ([app(), app("b", meta={"namespace": "demo"})], ["Deployment/app"]),
            ([service(name) for name in "abcdefghi"], [f"Service/{name}" for name in "abcdefgh"]),
        ]:
            self.assertEqual(self.signs([self.CHECK, *release], "-n", "demo"), signs)

    def test_it_looks_into_another_namespace_if_the_app_is_there(self):
        release = [
            job("a", "pre-upgrade", meta={"namespace": "ops"}),
            app(meta={"namespace": "ops"}),
        ]
        self.assertEqual(self.signs(release, "-n", "demo"), ["Deployment/app/ops"])
        self.assertEqual(self.signs(release, "-n", "ops"), ["Deployment/app"])

    def test_it_looks_for_crds_if_the_release_has_nothing_better(self):
        def binding(namespace):
            subject = {"kind": "ServiceAccount", "name": "own", "namespace": namespace}
            return thing("ClusterRoleBinding", "own", subjects=[subject])

        crd = thing("CustomResourceDefinition", "presses.example.com")
        for check in self.CHECK, job("check", "pre-upgrade", meta={"namespace": "ops"}):
            release = [check, crd, binding("ops")]
            self.assertEqual(
                self.signs(release, "-n", "ops"), ["CustomResourceDefinition/presses.example.com"]
            )
            result = self.rewrite(release, "-n", "ops")
            (role,) = added(result, "gate", "ClusterRole")
            self.assertEqual(
                [(r["resources"], r["verbs"], r["resourceNames"]) for r in role["rules"]],
                [(["customresourcedefinitions"], ["get"], ["presses.example.com"])],
            )
            (bound,) = added(result, "gate", "ClusterRoleBinding")
            self.assertEqual(bound["roleRef"]["kind"], "ClusterRole")
            self.assertEqual(bound["subjects"][0]["namespace"], "ops")
            self.assertNotIn("namespace", {**role["metadata"], **bound["metadata"]})

            with_app = self.rewrite([*release, app()], "-n", "ops")
            self.assertEqual(self.signs([*release, app()], "-n", "ops"), ["Deployment/app"])
            self.assertEqual(added(with_app, "gate", "ClusterRole"), [])
            for blind in [crd], [binding("ops")], [crd, binding("other")]:
                self.assertEqual(
                    added(self.rewrite([check, *blind], "-n", "ops"), "probe", "Job"), []
                )

    def test_it_looks_for_nothing_if_no_job_is_for_upgrades(self):
        release = [job("seed", "post-install"), app()]
        self.assertEqual(self.signs(release), [])
        first_tries = [
            self.probe(each)[2]["otherwise"] for each in (release, [*release, self.CHECK])
        ]
        self.assertEqual(first_tries, ['{"spec":{"completions":0}}', '{"spec":{"parallelism":1}}'])

    def test_names_and_kinds_stay_text(self):
        odd = runner("A: [", "b\n#<name>", apiVersion="scheduling.k8s.io/v1")
        self.assertEqual(self.signs([self.CHECK, odd]), ["A: [/b\n#<name>"])

    def test_a_new_image_is_a_new_version(self):
        def swap(*release):
            return pod_of(self.probe([self.CHECK, *release])[1])["initContainers"][0]["args"][-1]

        self.assertEqual(swap(app()), swap(app(spec={"replicas": 2})))
        self.assertNotEqual(swap(app()), swap(app(container={"image": "app:2"})))


class Repeats(Test):
    def test_only_evidence_of_harm_is_a_warning(self):
        for command, severity in [
            (
                "kubectl create secret generic k --dry-run=client -o yaml | kubectl apply -f -",
                "warning",
            ),
            ("kubectl -n x \\\n  create configmap k", "warning"),
            ("kubectl delete secret k || true\nkubectl create secret tls k", "warning"),
            ("clusterctl init --yes", "warning"),
            ("psql -c 'DROP DATABASE shop'", "warning"),
            ("kubectl get secret k || kubectl create secret generic k", "note"),
            ("if ! kubectl get secret k; then\n  kubectl create secret generic k\nfi", "note"),
            (
                'K=$(kubectl get secret k)\n[ -n "$K" ] && exit 0\nkubectl create secret generic k',
                "note",
            ),
            ("kubectl create secret generic k || true", "note"),
            ("# kubectl create secret generic k\necho kubectl apply", "note"),
            ("kubectl apply -f /crds", "note"),
            ("kubectl create configmap crdb-state --from-literal=id=$RANDOM", "warning"),
            ("psql -c 'SELECT 1'", "note"),
        ]:
            task = job("a", "pre-install", container={"command": ["sh", "-ec", command]})
            (found,) = (f for f in self.findings([task], *ANY) if f["id"] == "install-task-reruns")
            self.assertEqual(
                (found["severity"], found["remedy"]),
                (severity, "operation: auto # the default, or detect\n"),
                command,
            )
