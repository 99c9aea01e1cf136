from finding_test import ANY, PULUMI, Case, Cases, ReleaseTest
from releases import (
    CLAIM,
    DEPENDS_ON,
    HOOK,
    POST,
    PRE,
    SUCCEEDED,
    WAVE,
    account,
    app,
    binding,
    claims,
    crd,
    custom,
    init,
    job,
    mounts,
    rights,
    rule,
    runner,
    script,
    secret,
    service,
    thing,
    variable,
    volume,
)
from support import notes

NEEDY = job("a", PRE, pod=mounts("x"))


class LateNeed(Cases, ReleaseTest):
    CASES = [
        Case(
            "error",
            [secret("x"), NEEDY],
            [secret("x"), job("a", POST, pod=mounts("x"))],
            config=rule({"kind": "Secret"}, wave=5),
        ),
        Case(
            "error",
            [secret("x"), NEEDY],
            [secret("x", PRE), NEEDY],
            config=rule({"kind": "Job"}, hooks="keep"),
        ),
        Case(
            "warning",
            [secret("x", notes={WAVE: "1"}), app(pod=mounts("x"))],
            [secret("x"), app(pod=mounts("x"))],
        ),
    ]

    def test_every_way_to_name_a_need(self):
        def variable(source):
            return {"env": [{"name": "A", "valueFrom": {source: {"name": "x", "key": "k"}}}]}

        for kind, pod in [
            ("ServiceAccount", account("x")),
            ("ServiceAccount", {"serviceAccount": "x"}),
            ("Secret", {"containers": [variable("secretKeyRef")]}),
            ("ConfigMap", {"initContainers": [variable("configMapKeyRef")]}),
            ("Secret", {"containers": [{"envFrom": [{"secretRef": {"name": "x"}}]}]}),
            ("ConfigMap", {"containers": [{"envFrom": [{"configMapRef": {"name": "x"}}]}]}),
            ("Secret", mounts("x")),
            ("ConfigMap", volume(configMap={"name": "x", "optional": False})),
            ("Secret", volume(projected={"sources": [{"secret": {"name": "x"}}]})),
            ("ConfigMap", volume(projected={"sources": [{"configMap": {"name": "x"}}]})),
            ("Secret", volume(csi={"nodePublishSecretRef": {"name": "x"}})),
            ("SecretProviderClass", volume(csi={"volumeAttributes": {"secretProviderClass": "x"}})),
            ("Secret", {"imagePullSecrets": [{"name": "x"}]}),
            ("PersistentVolumeClaim", claims("x")),
            ("PriorityClass", {"priorityClassName": "x"}),
        ]:
            with self.subTest(pod):
                release = [thing(kind, "x"), thing(kind, "other"), job("a", PRE, 3, pod=pod)]
                self.expect(release, {f"{kind}/x": -997, f"{kind}/other": None})

    def test_what_is_optional_or_of_another_kind_is_not_needed(self):
        pod = volume(secret={"secretName": "x", "optional": True})
        release = [secret("x"), thing("ConfigMap", "x"), job("a", PRE, pod=pod)]
        self.expect(release, {"Secret/x": None, "ConfigMap/x": None})

    def test_a_task_needs_its_rights(self):
        user = {"kind": "User", "name": "system:serviceaccount:demo:x"}
        release = [
            job("a", PRE, pod=account("x")),
            thing("ServiceAccount", "x", imagePullSecrets=[{"name": "pull"}]),
            secret("pull"),
            binding("own", "x", "own"),
            thing("Role", "own"),
            binding("wide", user, "wide", kind="ClusterRoleBinding", role_kind="ClusterRole"),
            thing("ClusterRole", "wide"),
        ]
        waves = {f"{r['kind']}/{r['metadata']['name']}": -1000 for r in release}
        release += [binding("other", "y", "other"), thing("Role", "other"), thing("Role", "wide")]
        self.expect(
            release, {**waves, "RoleBinding/other": None, "Role/other": None, "Role/wide": None}
        )

    def test_a_producer_stands_for_its_secret(self):
        for producer in [
            thing("ExternalSecret", "x"),
            thing("ExternalSecret", "p", spec={"target": {"name": "x"}}),
            thing("SealedSecret", "x"),
            thing("Certificate", "p", spec={"secretName": "x"}),
        ]:
            name = f"{producer['kind']}/{producer['metadata']['name']}"
            self.expect([producer, job("a", PRE, pod=mounts("x"))], {name: -1000})

    def test_a_moved_certificate_brings_its_issuer(self):
        spec = {"secretName": "x", "issuerRef": {"name": "ca"}}
        release = [
            thing("Certificate", "p", POST, spec=spec),
            thing("Issuer", "ca", notes={WAVE: "4"}),
        ]
        self.expect([*release, app(pod=mounts("x"))], {"Certificate/p": 0, "Issuer/ca": 0})

    def test_namespaces_keep_needs_apart(self):
        release = [secret("x", meta={"namespace": "other"}), job("a", PRE, pod=mounts("x"))]
        self.expect(release, {"Secret/x": None}, "-n", "demo")
        self.expect(release, {"Secret/x": -1000}, "-n", "other")
        self.expect(release, {"Secret/x": -1000})

    def test_the_earliest_user_decides(self):
        users = [job(f"j{weight}", PRE, weight, pod=mounts("x")) for weight in (4, -4, 0)]
        self.expect([secret("x", POST), *users], {"Secret/x": -1004})

    def test_ordinary_resources_are_not_reordered_among_themselves(self):
        self.expect([secret("x", notes={WAVE: "3"}), app(pod=mounts("x"))], {"Secret/x": 3})

    def test_a_rule_s_wave_is_never_moved(self):
        release = [secret("x"), job("a", PRE, pod=mounts("x"))]
        for keys in ({"wave": 0}, {"annotations": {WAVE: "0"}}):
            done = self.refuses(
                "Job/a: it needs Secret/x", release, config=rule({"name": "x"}, **keys)
            )
            self.assertIn("(rule config.yaml:1)", done.stderr)
        self.expect(release, {"Secret/x": -2000}, config=rule({"name": "a"}, wave=-2000))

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

    def test_before_an_upgrade_only_temporary_hooks_move(self):
        release = [
            secret("x"),
            thing("ServiceAccount", "z", PRE, 5, SUCCEEDED),
            job("a", PRE, pod=mounts("x") | account("z")),
        ]
        self.expect(release, {"Secret/x": None, "ServiceAccount/z": -1000}, "--operation=upgrade")

    def test_a_hook_that_moves_brings_its_ordinary_dependencies(self):
        release = [
            app(pod=claims("x")),
            thing(CLAIM, "x", POST, spec={"volumeName": "v"}),
            thing("PersistentVolume", "v", notes={WAVE: "1"}),
        ]
        self.expect(release, {"PersistentVolume/v": 0})

    def test_a_job_runs_as_the_default_account_with_the_rights_of_all(self):
        everyone = {"kind": "Group", "name": "system:serviceaccounts:demo"}
        release = [thing("ServiceAccount", "default"), binding("all", everyone, "r")]
        self.expect(
            [*release, job("a", PRE)],
            {"ServiceAccount/default": -1000, "RoleBinding/all": -1000},
            "-n",
            "demo",
        )
        self.expect(
            [*release, runner("Deployment", "a", PRE)], {"RoleBinding/all": None}, "-n", "demo"
        )

    def test_a_stateful_set_with_the_job_s_own_image_is_the_app_and_no_database(self):
        client = job("a", PRE, container=variable("DB_HOST", "db"))
        for image, wave in (("app:1", None), ("store:1", -1001)):
            server = runner("StatefulSet", "db", container={"image": image})
            self.expect([client, service("db", 7000), server], {"StatefulSet/db": wave})

    def test_pulumi_has_the_crd_first_even_before_an_upgrade(self):
        result = self.rewrite([thing("Widget", "a", PRE), crd()], *PULUMI, "--operation=upgrade")
        self.assertNotIn(DEPENDS_ON, notes(result["CustomResourceDefinition/widgets.example.com"]))

    def test_a_database_that_waits_for_something_else_stays(self):
        client = job("a", PRE, container=variable("DB_HOST", "db") | script("shop migrate"))
        for waits, wave in [
            ("nc -z keys 8200", None),
            ("wait-for-migrations", None),
            ("nc -z db 5432", -1001),
        ]:
            server = runner("StatefulSet", "db", pod=init(waits))
            self.expect(
                [client, service("db", 5432), server, service("keys"), app("keys")],
                {"StatefulSet/db": wave},
            )

    def test_a_database_may_wait_for_what_starts_beside_it(self):
        client = job("a", PRE, container=variable("DB_HOST", "db"))
        server = runner("StatefulSet", "db", pod=init("nc -z keys 8200"))
        keys = [service("keys"), runner("Deployment", "keys", PRE, -1)]
        self.expect([client, service("db", 5432), server, *keys], {"StatefulSet/db": -1001})

    def test_helm_goes_by_no_wave_so_a_late_one_is_only_a_note(self):
        release = [secret("x", notes={WAVE: "1"}), app(pod=mounts("x"))]
        self.assertEqual(self.severities(release, "--engine", "helm"), ["note"])

    def test_a_host_counts_in_a_mounted_script(self):
        scripts = thing("ConfigMap", "bin", PRE, data={"run.sh": "psql -h db"})
        client = job("a", PRE, pod=volume(configMap={"name": "bin"}))
        self.expect([scripts, client, service("db", 5432), app("db")], {"Deployment/db": -1001})

    def test_a_reference_may_name_its_group(self):
        for kind in ("Issuer", "PrivateIssuer"):
            reference = {"group": "ca.example.com", "kind": kind, "name": "ca"}
            release = [
                thing("Certificate", "tls", PRE, spec={"issuerRef": reference}),
                custom("ca.example.com/v1", kind, "ca"),
            ]
            self.expect(release, {f"{kind}/ca": -1000})
        self.expect([release[0], thing("Issuer", "ca")], {"Issuer/ca": None})

    def test_an_operator_writes_a_dash_for_an_underscore(self):
        name = "app-user.db.credentials.postgresql.acid.zalan.do"
        release = [
            custom("acid.zalan.do/v1", "postgresql", "db", users={"app_user": []}),
            job("a", PRE, pod=mounts(name)),
        ]
        self.expect(release, {"postgresql/db": -1000})

    def test_a_kind_without_a_health_check_holds_nothing_up(self):
        store = custom(
            "barmancloud.cnpg.io/v1", "ObjectStore", "s3", keys={"name": "x", "key": "k"}
        )
        store["metadata"]["annotations"] = {WAVE: "-1"}
        self.assertEqual(self.found([store, secret("x")], "--as-is"), [])

    def test_kustomize_s_previous_names_count(self):
        renamed = thing(
            "ServiceAccount", "p-x", notes={"internal.config.kubernetes.io/previousNames": "x"}
        )
        self.expect([renamed, job("p-a", PRE, pod=account("x"))], {"ServiceAccount/p-x": -1000})

    def test_a_pre_upgrade_job_reads_the_previous_value_through_a_volume(self):
        for name, path, wave in (
            ("old", "/s", None),
            ("s", "/auth/previous", None),
            ("s", "/s", -1000),
        ):
            reader = job(
                "a",
                "pre-upgrade",
                pod={"volumes": [{"name": name, "secret": {"secretName": "x"}}]},
                container={"volumeMounts": [{"name": name, "mountPath": path}]},
            )
            self.expect(
                [secret("x"), reader], {"Secret/x": None, "Job/a": 0 if wave else -1000}, *ANY
            )

    def test_only_a_user_that_holds_up_its_wave_is_warned_of(self):
        late = secret("x", notes={WAVE: "5"})
        pod = {"containers": [{"name": "a"}], **mounts("x")}
        cron_job = thing(
            "CronJob", "a", spec={"jobTemplate": {"spec": {"template": {"spec": pod}}}}
        )
        self.assertEqual(self.severities([late, app(pod=mounts("x"))]), ["warning"])
        self.assertEqual(self.severities([late, cron_job]), [])
        self.assertEqual(
            self.severities([late, thing("ServiceAccount", "a", imagePullSecrets=[{"name": "x"}])]),
            [],
        )
        ignoring = {"ignore": [{"finding": "late-need", "match": {"kind": "Secret"}}]}
        self.assertEqual(self.severities([late, app(pod=mounts("x"))], config=ignoring), [])

    def test_a_token_secret_needs_its_account(self):
        token = thing(
            "Secret",
            "t",
            PRE,
            notes={"kubernetes.io/service-account.name": "a"},
            type="kubernetes.io/service-account-token",
        )
        self.expect([token, thing("ServiceAccount", "a")], {"ServiceAccount/a": -1000})

    def test_each_way_to_name_an_account_in_a_binding(self):
        for kind, name, is_needed in [
            ("User", "system:serviceaccount:demo:a", True),
            ("Group", "system:serviceaccounts:demo", True),
            ("Group", "system:serviceaccounts", True),
            ("Group", "system:serviceaccounts:other", False),
            ("User", "system:serviceaccount:demo", False),
            ("User", "system:node:demo:a", False),
            ("Group", "other:serviceaccounts", False),
        ]:
            release = [
                job("j", PRE, pod=account("a")),
                binding("b", {"kind": kind, "name": name}, "r"),
            ]
            self.assertEqual(self.waves(release, "RoleBinding/b"), [-1000 * is_needed], name)

    def test_a_held_upgrade_job_gets_its_access_first_and_keeps_its_old_settings(self):
        driver = {"driver": "secrets-store.csi.k8s.io"}
        driver["volumeAttributes"] = {"secretProviderClass": "vault"}
        volumes = [{"name": "c", "csi": driver}, *mounts("x")["volumes"], *claims("x")["volumes"]]
        access = [thing("ServiceAccount", "z"), *rights("z", "pods")]
        access.append(thing("SecretProviderClass", "vault"))
        release = [*access, secret("x"), thing(CLAIM, "x"), app(pod=claims("x"))]
        release.append(job("a", "pre-upgrade", pod={"volumes": volumes} | account("z")))
        waves = {f"{r['kind']}/{r['metadata']['name']}": -1000 for r in access}
        self.expect(release, waves | {"Secret/x": None, f"{CLAIM}/x": None, "Job/a": -1000})

    def test_a_host_in_a_variable_alone_gives_no_verdict(self):
        migrates = script("shop migrate")
        for container, port, consequence in (
            (variable("CACHE_URL", "redis://db") | migrates, 6379, None),
            (variable("DB_URL", "postgres://db") | script("upload-assets"), 5432, None),
            (variable("DB_URL", "postgres://db") | migrates, 5432, "broken"),
            (variable("CACHE_URL", "redis://db") | script("flush $CACHE_URL"), 6379, "broken"),
            (script("redis-cli -h db flushall"), 6379, "broken"),
        ):
            server = app("db", container={"image": "store:1"})
            release = [job("a", PRE, container=container), service("db", port), server]
            (found,) = self.found(release, "--as-is")
            self.assertEqual((found["consequence"], found["when"]), (consequence, "install"))

    def test_a_remedy_keeps_each_job_ahead_of_new_pods_and_in_its_order(self):
        def early(name, wave, **more):
            return job(name, notes={HOOK: "PreSync", WAVE: wave}, **more)

        release = [
            early("a", "1", container=script("psql -h db"), pod=mounts("x")),
            early("b", "2"),
            *(service("db", 5432), app("db", pod=mounts("y")), app(), secret("x"), secret("y")),
        ]
        warnings = self.found(release)
        self.assertEqual(len(warnings), 2)
        for found in warnings:
            waves = {"Job/a": -999, "Job/b": -998, "Deployment/db": -1000, "Service/db": -1000}
            waves |= {"Secret/x": -999, "Secret/y": -1000, "Deployment/app": None}
            self.expect(release, waves, config=found["remedy"])
            self.assertEqual(self.hook2wave(release, config=found["remedy"]).stderr, "")

    def test_a_need_that_is_deleted_after_use_is_missed_by_every_sync(self):
        release = [secret("x", PRE, 5, SUCCEEDED), NEEDY]
        self.assertEqual([f["when"] for f in self.found(release, "--as-is")], ["every-sync"])
