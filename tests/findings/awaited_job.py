from finding_test import AS_IS, Case, Cases, ReleaseTest
from releases import POST, PRE, WAVE, app, init, job, mounts, rule, secret, thing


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
