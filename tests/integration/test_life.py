"""Other spellings of the faults of upgrades, pruning, self-heal and deletion."""

from releases import (
    HOOK,
    OPTIONS,
    POST,
    PRE,
    SUCCEEDED,
    account,
    app,
    binding,
    crd,
    job,
    mounts,
    rights,
    rule,
    runner,
    script,
    secret,
    service,
    thing,
    wave_of,
    webhook,
)
from support import Test, notes

CLAIM = "PersistentVolumeClaim"


def custom(api_version, kind, name, *hook, **spec):
    return {**thing(kind, name, *hook, spec=spec), "apiVersion": api_version}


def variable(name, value):
    return {"env": [{"name": name, "value": value}]}


class Life(Test):
    def having(self, option, release, **options):
        result = self.rewrite(release, **options)
        return {
            name for name, r in result.items() if option in notes(r).get(OPTIONS, "").split(",")
        }

    def waves(self, release, *names):
        result = self.rewrite(release, "-n", "demo")
        return [wave_of(result[name]) or 0 for name in names]

    def verdicts(self, finding, release):
        return [f["severity"] for f in self.findings(release, "-n", "demo") if f["id"] == finding]


class Pruning(Life):
    def test_an_early_resource_protects_claims_and_an_early_task_everything(self):
        release = [secret("x", PRE), thing(CLAIM, "data"), app()]
        self.assertEqual(self.having("PruneLast=true", release), {"Secret/x", f"{CLAIM}/data"})
        self.assertIn("Deployment/app", self.having("PruneLast=true", [*release, job("a", PRE)]))

    def test_the_application_s_own_option_turns_it_off(self):
        config = {"pruneLast": "application"}
        self.assertEqual(self.having("PruneLast=true", [secret("x", PRE)], config=config), set())

    def test_many_resources_are_one_line_of_text(self):
        release = [secret("x", PRE), job("a", PRE), *(app(f"a{i}") for i in range(40))]
        for args in (["explain"], ["check"], ["explain", "-o", "markdown"]):
            self.assertEqual(self.hook2wave(release, *args).stdout.count("PruneLast"), 1, args)

    def test_keep_is_read_as_helm_reads_it(self):
        release = [secret("x", notes={"helm.sh/resource-policy": " Keep"}), secret("y")]
        self.assertEqual(self.having("Prune=false", release), {"Secret/x"})


class Deletion(Life):
    def test_all_that_a_post_delete_task_needs_outlives_the_app(self):
        release = [
            thing("Namespace", "ops"),
            thing("ServiceAccount", "a"),
            *rights("a", "secrets"),
            secret("unused"),
        ]
        release.append(
            job("z", notes={HOOK: "PostDelete"}, pod=account("a"), meta={"namespace": "ops"})
        )
        self.assertEqual(
            self.having("Delete=false", release),
            {"Namespace/ops", "ServiceAccount/a", "Role/a", "RoleBinding/a"},
        )

    def test_a_helper_is_created_again_instead(self):
        release = [secret("x", PRE, 0, SUCCEEDED), job("z", "post-delete", pod=mounts("x"))]
        self.assertEqual(notes(self.rewrite(release)["Secret/x"])[HOOK], "Sync,PostDelete")


class Updates(Life):
    def test_only_what_holds_no_data_is_created_anew(self):
        release = [
            secret("once", "pre-install", immutable=True),
            secret("each", PRE, immutable=True),
        ]
        release += [
            runner("StatefulSet", "db", PRE),
            runner("Deployment", "web", PRE),
            thing(CLAIM, "c", PRE),
        ]
        self.assertEqual(self.having("Force=true", release), {"Secret/each", "Deployment/web"})

    def test_a_large_object_keeps_server_side_apply(self):
        release = [thing("ConfigMap", "a", PRE, immutable=True, data={"k": "x" * 300000})]
        self.assertEqual(self.having("Force=true", release), set())

    def test_an_ordinary_job_loses_its_ttl(self):
        result = self.rewrite([job("a", spec={"ttlSecondsAfterFinished": 600})])["Job/a"]
        self.assertEqual(list(result["spec"]), ["template"])
        self.assertEqual(notes(result), {OPTIONS: "Force=true,ServerSideApply=false"})


class Patches(Life):
    def stays_a_hook(self, container, *others, pod=None, **more):
        task = job("a", PRE, container=container, pod={**account("a"), **(pod or {})})
        release = [secret("x", PRE), task, *rights("a", "secrets", PRE, **more), *others]
        return HOOK in notes(self.rewrite(release)["Secret/x"])

    def test_ways_to_write(self):
        for container in [
            script("kubectl get secret x -o yaml |\n  sed s/a/b/ |\n  kubectl apply -f -"),
            script('NAME=x\nkubectl patch secret "$NAME" -p "$P"'),
            {**script("kubectl patch secret/${NAME} -p $P"), **variable("NAME", "x")},
            script("curl -X PATCH https://kubernetes/api/v1/namespaces/demo/secrets/x"),
            {"image": "example.com/kubectl:1", "args": ["patch", "secret", "x"]},
            variable("OUTPUT", "x"),
        ]:
            self.assertTrue(self.stays_a_hook(container), container)

    def test_a_mounted_script(self):
        data = {"fill.sh": "kubectl patch secret x -p $P", "other.sh": "true"}
        mounted = {"volumes": [{"configMap": {"name": "bin"}}]}
        for name, expected in (("fill.sh", True), ("other.sh", False)):
            run = {"command": [f"/bin/{name}"]}
            self.assertEqual(
                self.stays_a_hook(run, thing("ConfigMap", "bin", data=data), pod=mounted), expected
            )

    def test_ways_to_only_read(self):
        self.assertFalse(self.stays_a_hook(script("kubectl get secret x\nkubectl patch secret y")))
        self.assertFalse(self.stays_a_hook({"args": ["x"]}, pod=mounts("x")))
        self.assertFalse(self.stays_a_hook({"args": ["x"]}, verbs=["get"]))
        self.assertFalse(self.stays_a_hook({"args": ["x"]}, resourceNames=["y"]))

    def test_an_install_task_does_not_refill_a_hook_at_an_upgrade(self):
        task = job("a", "pre-install", container={"args": ["x"]}, pod=account("a"))
        release = [secret("x", "pre-install"), task, *rights("a", "secrets", PRE)]
        self.assertNotIn(HOOK, notes(self.rewrite(release, "--operation", "upgrade")["Secret/x"]))

    def test_a_webhook_is_concerned_only_in_what_it_sets(self):
        task = job("a", POST, container={"args": ["--webhook-name=guard"]}, pod=account("a"))
        others = [task, binding("a", "a", "cluster-admin", role_kind="ClusterRole")]
        self.assertEqual(
            self.verdicts("patched-field", [webhook("app", ca="Cg=="), *others]), ["warning"]
        )
        self.assertEqual(self.verdicts("patched-field", [webhook("app"), *others]), [])


class Health(Life):
    def test_a_route_waits_for_the_pods_behind_its_service(self):
        route = custom(
            "gateway.networking.k8s.io/v1",
            "HTTPRoute",
            "a",
            PRE,
            rules=[{"backendRefs": [{"name": "app"}]}],
        )
        late = app(notes={"argocd.argoproj.io/sync-wave": "3"})
        self.assertEqual(self.waves([route, service("app"), late], "HTTPRoute/a"), [3])

    def test_a_custom_resource_waits_only_for_the_release_s_own_operator(self):
        issuer = thing("Issuer", "a", PRE)
        self.assertEqual(self.waves([issuer, app("rel-cert-manager")], "Issuer/a"), [0])
        self.assertEqual(self.waves([issuer, app()], "Issuer/a"), [-1000])

    def test_what_an_early_task_needs_cannot_wait(self):
        release = [
            thing("ExternalSecret", "x", PRE),
            app("external-secrets"),
            job("a", PRE, pod=mounts("x")),
        ]
        self.assertEqual(self.verdicts("early-health", release), ["warning"])

    def test_a_cron_job_goes_last_unless_a_task_starts_it(self):
        cron = thing("CronJob", "renew", PRE)
        self.assertEqual(self.waves([cron, app(), job("a", POST)], "CronJob/renew"), [1001])
        starter = job("a", POST, container=script("kubectl wait cronjob/renew"))
        self.assertEqual(self.waves([cron, app(), starter], "CronJob/renew"), [-1000])

    def test_a_guarded_resource_waits_for_the_webhook_s_pods(self):
        release = [app(), service("app"), thing("Widget", "a"), crd()]
        self.assertEqual(self.waves([*release, webhook("app")], "Widget/a"), [1])
        selective = webhook("app", objectSelector={"matchLabels": {"a": "b"}})
        self.assertEqual(self.waves([*release, selective], "Widget/a"), [0])


class Needs(Life):
    def database_wave(self, container, port=5432, events=PRE):
        release = [
            job("a", events, container=container),
            service("db", port),
            app("db", pod=mounts("x")),
            secret("x"),
        ]
        waves = self.waves(release, "Deployment/db", "Service/db", "Secret/x")
        self.assertEqual(len(set(waves)), 1)
        return waves[0]

    def test_ways_to_name_a_database(self):
        for container in [
            variable("PGHOST", "db"),
            variable("DATABASE_URL", "postgres://user:secret@db.demo.svc.cluster.local/shop"),
            variable("BROKERS", "other:9092,db-0.db.demo.svc:9092"),
            script("until pg_isready -h db; do sleep 1; done"),
            {"args": ["--target", "db:5432"]},
        ]:
            self.assertEqual(self.database_wave(container), -1001, container)

    def test_what_is_no_connection_to_a_database(self):
        for container in [
            variable("NAME", "db"),
            variable("HOST", "db.example.com"),
            variable("HOST", "db.elsewhere"),
            variable("URL", "postgres://db:secret@example.com"),
            {"args": ["create", "--host=db", "--secret-name=tls"]},
        ]:
            self.assertEqual(self.database_wave(container), 0, container)
        self.assertEqual(self.database_wave(variable("APP_URL", "http://db"), port=80), 0)

    def test_an_operator_s_secret_brings_the_cluster_and_its_store(self):
        plugins = [{"parameters": {"barmanObjectName": "s3"}}]
        credentials = {"s3Credentials": {"accessKeyId": {"name": "keys", "key": "id"}}}
        release = [
            custom("postgresql.cnpg.io/v1", "Cluster", "pg", plugins=plugins),
            custom("barmancloud.cnpg.io/v1", "ObjectStore", "s3", configuration=credentials),
            secret("keys"),
            job("a", PRE, pod=mounts("pg-superuser")),
        ]
        self.assertEqual(
            self.waves(release, "Cluster/pg", "ObjectStore/s3", "Secret/keys"), [-1000] * 3
        )

    def test_a_claim_template_needs_its_class(self):
        templates = [{"metadata": {"name": "data"}, "spec": {"storageClassName": "fast"}}]
        release = [runner("StatefulSet", "db", spec={"volumeClaimTemplates": templates})]
        self.assertEqual(
            self.waves([*release, thing("StorageClass", "fast", POST)], "StorageClass/fast"), [0]
        )

    def test_only_what_ran_ahead_of_a_pre_sync_task_stays_there(self):
        release = [job("before", PRE, -1), job("after", PRE, 1), job("a", notes={HOOK: "PreSync"})]
        result = self.rewrite(release)
        self.assertEqual(
            [HOOK in notes(result[f"Job/{n}"]) for n in ("before", "after")], [False, True]
        )


class Turns(Life):
    def test_tasks_of_one_weight_take_the_free_waves_after_it(self):
        release = [job(name, PRE) for name in "cab"]
        self.assertEqual(self.waves(release, "Job/a", "Job/b", "Job/c"), [-1000, -999, -998])
        self.assertEqual(
            self.waves([*release, secret("x", PRE, 2)], "Job/b", "Job/c"), [-999, -999]
        )

    def test_a_task_between_them_for_another_operation_hides_nothing(self):
        release = [
            job("a", "pre-install"),
            job("b", "pre-upgrade"),
            job("c", "pre-install"),
            secret("x", PRE, 1),
        ]
        self.assertEqual(self.verdicts("same-weight-tasks", release), ["note"])

    def test_a_rule_s_wave_stays(self):
        result = self.rewrite([job("a", PRE), job("b", PRE)], config=rule({}, wave=-5))
        self.assertEqual([wave_of(r) for r in result.values()], [-5, -5])


class Adopting(Life):
    def test_names_are_quoted_in_the_commands(self):
        found = self.findings([thing("Role", "it's $HOME", PRE)], "-n", "demo")
        (remedy,) = (f["remedy"] for f in found if f["id"] == "adopted-hook")
        words = self.call("sh", "-c", "kubectl() { printf '%s|' \"$@\"; }; " + remedy).stdout
        self.assertEqual(
            words, "annotate|-n|demo|Role.rbac.authorization.k8s.io/it's $HOME|helm.sh/hook-|"
        )
