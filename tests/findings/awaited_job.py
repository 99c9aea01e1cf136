from finding_test import AS_IS, DETECT, Case, Cases, ReleaseTest
from releases import (
    POST,
    PRE,
    WAVE,
    app,
    init,
    job,
    mounts,
    rule,
    runner,
    script,
    secret,
    service,
    thing,
)


class AwaitedJob(Cases, ReleaseTest):
    CASES = [
        Case(
            "warning",
            [app(pod=init("a")), job("a", POST)],
            [app(pod=init("a")), job("a", PRE)],
            AS_IS,
        ),
        Case(
            "error",
            [app(pod=init("a")), job("a", POST)],
            [app(), job("a", POST)],
            config=rule({"kind": "Job"}, wave=5),
        ),
    ]

    def test_a_job_that_calls_members_before_they_are_ready(self):
        def wave(call, publishes=True, probe="readinessProbe", hook=POST):
            release = [
                service("ring", publishNotReadyAddresses=publishes),
                runner("StatefulSet", "ring", container={probe: {"tcpSocket": {}}}),
                job("form", hook, container=script(call)),
            ]
            return self.waves(release, "Job/form")[0]

        for member in ("ring-0.ring", "ring-$i.ring.demo", "ring-${N}.ring.demo.svc:7000"):
            self.assertEqual(wave(f"join {member}"), 0, member)
        self.assertEqual(wave("join ring.demo.svc"), 1000)
        self.assertEqual(wave("join ring-0.ring", publishes=False), 1000)
        self.assertEqual(wave("join ring-0.ring", probe="livenessProbe"), 1000)
        self.assertEqual(wave("join ring-0.ring", hook="post-upgrade"), 1000)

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

    def test_it_brings_hooks_up_to_its_own_weight(self):
        release = [
            app(pod=init("a")),
            job("a", POST, 2),
            secret("same", POST, 2),
            secret("later", POST, 3),
        ]
        self.expect(release, {"Job/a": 0, "Secret/same": 0, "Secret/later": 1003})

    def test_a_cron_job_that_waits_holds_nothing_up(self):
        template = {"spec": {"template": {"spec": init("a")}}}
        self.expect(
            [thing("CronJob", "c", spec={"jobTemplate": template}), job("a", POST)], {"Job/a": 1000}
        )

    def test_its_dependencies_follow_it(self):
        release = [secret("x", POST, 5), app(pod=init("a")), job("a", POST, pod=mounts("x"))]
        self.expect(release, {"Secret/x": 0})

    def test_a_rule_that_undoes_it_is_not_silent(self):
        config = rule({"kind": "Deployment"}, before={"kind": "Job"})
        found = self.found([app(pod=init("a")), job("a", POST)], config=config)
        self.assertEqual([f["severity"] for f in found if not f["corrected"]], ["error"])

    def test_a_workload_that_was_a_hook_waits_in_wave_0(self):
        release = [
            runner("StatefulSet", "db", PRE, pod=init("wait-for-migrations")),
            job("a", POST, container=script("shop migrate")),
        ]
        self.expect(release, {"StatefulSet/db": 0, "Job/a": 0})

    def test_under_detect_only_a_migration_of_the_app_itself_is_presumed_awaited(self):
        """Kong's and Chatwoot's pods do not start before it, and nothing else shows that."""
        for container, wave in [
            (script("shop migrations up"), 0),
            (script("shop migrations up") | {"image": "other:1"}, 1000),
            (script("curl -f http://schema-registry:8081/"), 1000),
            (script("psql -h migrations-db"), 1000),
        ]:
            release = [app(), job("a", "post-install,pre-upgrade", container=container)]
            self.expect(release, {"Job/a-post": wave}, *DETECT)

    def test_a_post_upgrade_migration_may_be_awaited_too(self):
        probed = app(container={"readinessProbe": {"tcpSocket": {"port": 80}}})
        for command, severities in (("db migrate", ["note"]), ("bootstrap", [])):
            self.assertEqual(
                self.severities([probed, job("a", "post-upgrade", container=script(command))]),
                severities,
            )

    def test_what_is_no_post_hook_stays_where_it_is(self):
        release = [app(pod=init("a")), job("a", POST), secret("x", notes={WAVE: "5"})]
        self.expect(release, {"Job/a": 0, "Secret/x": 5})

    def test_a_predecessor_comes_along_only_in_the_operation_that_waits(self):
        for events, waves in [
            ("post-install", {"both": 0, "both-upgrade": 1001, "seed": 0, "warm": 1003}),
            ("post-upgrade", {"both": 1001, "both-upgrade": 0, "seed": 1002, "warm": 0}),
            (POST, {"both": 0, "seed": 0, "warm": 0}),
        ]:
            release = [job("both", POST, 1), job("seed", "post-install", 2)]
            release += [job("warm", "post-upgrade", 3), job("a", events, 4), app(pod=init("a"))]
            result = self.expect(release, {f"Job/{name}": wave for name, wave in waves.items()})
            self.assertEqual("Job/both-upgrade" in result, events != POST)

    def test_which_of_two_migrations_the_pods_wait_for(self):
        def migration(name, *hook):
            return job(name, *hook, container=script("shop migrate"))

        waiter = app(pod=init("wait-for-migrations"))
        for jobs, wave in [
            ([migration("early", PRE), migration("a", "post-upgrade")], 1000),
            ([migration("early", PRE), migration("a", POST)], 0),
            ([migration("a", "post-upgrade")], 0),
        ]:
            self.expect([waiter, *jobs], {"Job/a": wave})

    def test_the_tables_of_an_outside_database_are_made_while_its_user_starts(self):
        probed = {"readinessProbe": {"tcpSocket": {"port": 80}}}
        user, password = app(pod=mounts("db"), container=probed), secret("db")

        def set_up(host="db.example.com", events="post-install", uses="db"):
            command = script(f"psql -h {host} -c 'create table t'")
            return job("a", events, pod=mounts(uses), container=command)

        database = service("store") | {"spec": {"ports": [{"port": 5432}]}}
        for release, wave in [
            ([user, set_up()], 0),
            ([user, set_up(uses="other")], 1000),
            ([user, set_up(events=POST)], 1000),
            ([app(pod=mounts("db")), set_up()], 1000),
            ([user, set_up(), database], 1000),
            ([user, set_up("inside"), service("inside")], 1000),
        ]:
            self.expect([password, *release], {"Job/a": wave})
        self.expect([password, user, set_up()], {"Job/a": 1000}, "--operation=any")
