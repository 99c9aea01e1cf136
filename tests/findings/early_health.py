from finding_test import Case, Cases, ReleaseTest
from releases import POST, PRE, WAVE, app, crd, custom, job, mounts, rule, script, service, thing

SCALER = thing("HorizontalPodAutoscaler", "a", PRE, spec={"scaleTargetRef": {"name": "app"}})


class EarlyHealth(Cases, ReleaseTest):
    CASES = [
        Case(
            "warning", [SCALER, app()], [SCALER, app("other")], config=rule({"name": "a"}, wave=-1)
        )
    ]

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
        self.assertEqual(self.severities(release), ["warning"])

    def test_a_cron_job_goes_last_unless_a_task_starts_it(self):
        cron = thing("CronJob", "renew", PRE)
        self.assertEqual(self.waves([cron, app(), job("a", POST)], "CronJob/renew"), [1001])
        starter = job("a", POST, container=script("kubectl wait cronjob/renew"))
        self.assertEqual(self.waves([cron, app(), starter], "CronJob/renew"), [-1000])

    def test_it_may_join_the_wave_of_the_pod_that_needs_it(self):
        release = [thing("ExternalSecret", "x", PRE), app("external-secrets"), app(pod=mounts("x"))]
        self.expect(release, {"ExternalSecret/x": 0})

    def test_a_group_may_be_known_by_its_ending(self):
        for group, wave in (("s3.aws.upbound.io", 0), ("example.com", -1000)):
            definition = crd()
            definition["spec"]["group"] = group
            self.expect(
                [definition, custom(f"{group}/v1", "Widget", "a", PRE), app("operator")],
                {"Widget/a": wave},
            )

    def test_an_ordinary_resource_is_reported_and_follows_only_a_hook(self):
        rules = [{"backendRefs": [{"name": "app"}]}]
        route = custom("gateway.networking.k8s.io/v1", "HTTPRoute", "a", rules=rules)
        ingress = thing("Ingress", "b", spec={"defaultBackend": {"service": {"name": "app"}}})
        late = thing("Service", "app", notes={WAVE: "1"})
        (found,) = self.found([route, ingress, late])
        self.assertEqual((found["name"], found["consequence"]), ("a", "broken"))
        self.assertEqual(self.found([route, service("app"), app(notes={WAVE: "1"})]), [])
        self.expect([route, thing("Service", "app", POST)], {"HTTPRoute/a": 1000})
