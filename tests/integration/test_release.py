"""The whole-release corrections, each with its false alarms."""

from releases import (
    HOOK,
    OPTIONS,
    POST,
    PRE,
    SUCCEEDED,
    WAVE,
    account,
    app,
    binding,
    claims,
    crd,
    init,
    job,
    mounts,
    rule,
    secret,
    thing,
    volume,
    wave_of,
)
from support import Test, notes


class Release(Test):
    def expect(self, release, waves, *args, **options):
        """Checks the named waves, with the documents in both orders."""
        for ordered in (release, release[::-1]):
            result = self.rewrite(ordered, *args, **options)
            self.assertEqual({name: wave_of(result[name]) for name in waves}, waves)
        return result


class LateNeed(Release):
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


class AwaitedJob(Release):
    def test_signs_of_waiting(self):
        for waiter, task in [
            (init("kubectl wait job/setup --for=condition=complete"), {}),
            ({"initContainers": [{"env": [{"name": "JOB", "value": "setup"}]}]}, {}),
            (init(name="wait-for-setup"), {}),
            (init("db", "check-migrations"), {"args": ["db", "migrate"]}),
            (mounts("tls"), {"args": ["kubectl create secret generic tls"]}),
        ]:
            with self.subTest(waiter):
                release = [app(pod=waiter), job("setup", POST, 2, container=task)]
                release += [job("before", POST, 1), job("after", POST, 3)]
                self.expect(release, {"Job/setup": 0, "Job/before": 0, "Job/after": 1003})

    def test_false_alarms(self):
        names_it = {"container": {"args": ["--secret=tls"]}}
        for waiter, task, others in [
            (init("setup-db", "setup.demo.svc", "presetup"), {}, []),
            ({"containers": [{"args": ["setup"]}]}, {}, []),
            (init("nc -z setup 5432"), {}, [thing("Service", "setup")]),
            (init("db", "migrate"), {"container": {"args": ["migrate"]}}, []),
            (init("check-migrations"), {"pod": init("check-migrations")}, []),
            (mounts("tls"), names_it, [secret("tls")]),
            (mounts("tls"), names_it, [thing("ExternalSecret", "tls")]),
            (mounts("tls"), names_it, [job("create", PRE, **names_it)]),
            (mounts("tls"), {**names_it, "pod": mounts("tls")}, []),
        ]:
            with self.subTest((waiter, task, others)):
                self.expect(
                    [app(pod=waiter), job("setup", POST, **task), *others], {"Job/setup": 1000}
                )

    def test_it_joins_the_wave_of_its_earliest_waiter(self):
        waiters = [app(f"a{wave}", pod=init("setup"), notes={WAVE: wave}) for wave in ("-2", "5")]
        self.expect([*waiters, job("setup", POST)], {"Job/setup": -2})

    def test_a_rule_can_say_either(self):
        self.expect([app(), job("a", POST)], {"Job/a": 0}, config=rule({}, awaited=True))
        release = [app(pod=init("a")), job("a", POST)]
        self.expect(release, {"Job/a": 1000}, config=rule({}, awaited=False))

    def test_the_built_in_rule_needs_the_chart_s_label(self):
        known = job("db-init", POST, meta={"labels": {"helm.sh/chart": "cockroachdb-1.0.0"}})
        self.expect([known, job("other-init", POST, 1)], {"Job/db-init": 0, "Job/other-init": 1001})


class Others(Release):
    def test_twins_leave_the_ordinary_copy_at_the_earliest_wave(self):
        release = [thing("ConfigMap", "x", data={"copy": "ordinary"})]
        release += [thing("ConfigMap", "x", event, -3, SUCCEEDED) for event in (PRE, POST, "test")]
        result = self.expect(release, {"ConfigMap/x": -1003})["ConfigMap/x"]
        self.assertEqual(
            (result["data"], notes(result)),
            ({"copy": "ordinary"}, {WAVE: "-1003", OPTIONS: "PruneLast=true"}),
        )
        self.assertEqual(self.hook2wave(release).stdout.count("kind:"), 1)

    def test_twins_that_are_all_helpers_stay_temporary(self):
        release = [
            thing("Role", "x", event, policy=SUCCEEDED) for event in (PRE, POST, "pre-delete")
        ]
        self.assertEqual(
            notes(self.expect(release, {"Role/x": -1000})["Role/x"])[HOOK], "Sync,PreDelete"
        )

    def test_the_namespace_decides_what_is_a_twin(self):
        release = [secret("x"), secret("x", PRE, meta={"namespace": "demo"})]
        for namespace, copies in (("demo", 1), ("other", 2)):
            self.assertEqual(self.hook2wave(release, "-n", namespace).stdout.count("kind:"), copies)

    UPGRADE = [
        secret("x"),
        job("early", "pre-upgrade", 1),
        job("check", "pre-upgrade", 2, pod=mounts("x")),
        job("later", "pre-upgrade", 3),
        job("both", PRE, 4),
    ]

    def test_an_upgrade_check_waits_for_the_install(self):
        waves = {"Job/early": -999, "Job/check": 0, "Job/later": 0, "Job/both": -996}
        self.expect(self.UPGRADE, {**waves, "Secret/x": None})

    def test_an_upgrade_check_gates_a_known_upgrade(self):
        self.expect(self.UPGRADE, {"Job/check": -998, "Secret/x": None}, "--operation", "upgrade")

    def test_a_claim_joins_its_first_consumer(self):
        claim = "PersistentVolumeClaim"
        users = [job("a", POST, 1, pod=claims("x")), job("b", POST, 2, pod=claims("x"))]
        self.expect(
            [thing(claim, "x", PRE), thing(claim, "y", PRE), *users],
            {f"{claim}/x": 1001, f"{claim}/y": 0},
        )
        self.expect([thing(claim, "x"), *users], {f"{claim}/x": 1001})

    def test_what_a_pre_sync_task_needs_is_left(self):
        needs = [
            thing("ServiceAccount", "x", PRE),
            binding("x", "x", "x", PRE),
            thing("Role", "x", PRE),
        ]
        for task, config in [
            (job("a", pod=account("x"), notes={HOOK: "PreSync"}), {}),
            (job("a", PRE, pod=account("x")), rule({"kind": "Job"}, hooks="keep")),
        ]:
            result = self.expect(
                [*needs, task, secret("y", PRE)], {"Secret/y": -1000}, config=config
            )
            self.assertEqual([result[f"{r['kind']}/x"] for r in needs], needs)

    def test_only_a_post_hook_without_its_crd_skips_the_dry_run(self):
        widget = thing("Widget", "a", POST)
        self.assertEqual(
            notes(self.rewrite([widget])["Widget/a"])[OPTIONS], "SkipDryRunOnMissingResource=true"
        )
        for release in ([widget, crd()], [thing("Widget", "a", PRE)], [thing("Role", "a", POST)]):
            self.assertNotIn("SkipDryRun", self.hook2wave(release).stdout)

    def test_the_offset_grows_only_when_it_must(self):
        self.expect([job("a", PRE, 999), job("b", POST, -999)], {"Job/a": -1, "Job/b": 1})
        self.expect([job("a", PRE, 1000), job("b", POST)], {"Job/a": -9000, "Job/b": 10000})
        self.expect([app(notes={WAVE: "10000"}), job("b", POST)], {"Job/b": 100000})
        self.expect(
            [app(), job("a", PRE)], {"Job/a": -1000}, config=rule({"name": "app"}, wave=-5000)
        )

    def test_ignore_turns_each_correction_off(self):
        claim = thing("PersistentVolumeClaim", "x", PRE)
        pinning = job("a", pod=mounts("x"), notes={HOOK: "PreSync"})
        for finding, release, waves in [
            ("late-need", [secret("x"), job("a", PRE, pod=mounts("x"))], {"Secret/x": None}),
            ("awaited-job", [app(pod=init("a")), job("a", POST)], {"Job/a": 1000}),
            ("upgrade-only-task", self.UPGRADE, {"Job/check": -998, "Secret/x": -998}),
            ("early-claim", [claim, app(pod=claims("x"))], {"PersistentVolumeClaim/x": -1000}),
            ("pinned-need", [secret("x", PRE), pinning], {"Secret/x": -1000}),
            ("large-weight", [job("a", PRE, 2000)], {"Job/a": 1000}),
        ]:
            with self.subTest(finding):
                self.expect(release, waves, config={"ignore": [{"finding": finding}]})
        config = {"ignore": [{"finding": ["twin", "missing-crd"]}]}
        output = self.hook2wave(
            [thing("Widget", "x"), thing("Widget", "x", POST)], config=config
        ).stdout
        self.assertEqual((output.count("kind:"), "SkipDryRun" in output), (2, False))
