"""The pulumi engine."""

from releases import (
    DEPENDS_ON,
    HOOK,
    OPTIONS,
    POST,
    PRE,
    SUCCEEDED,
    WAVE,
    app,
    crd,
    job,
    rule,
    secret,
    service,
    thing,
)
from support import Test, notes

PULUMI = ("--engine", "pulumi", "-n", "demo")


class Pulumi(Test):
    def links(self, release, **options):
        result = self.rewrite(release, *PULUMI, **options)
        return {
            name: notes(r)[DEPENDS_ON].split(",")
            for name, r in result.items()
            if DEPENDS_ON in notes(r)
        }

    def test_only_neighbouring_waves_are_linked(self):
        elsewhere = secret("x", PRE, -1, meta={"namespace": "other"})
        release = [
            elsewhere,
            thing("ClusterRole", "r", PRE, -1),
            job("a", PRE),
            app(),
            job("b", notes={HOOK: "PostSync"}),
        ]
        self.assertEqual(
            self.links(release),
            {
                "Job/a": ["rbac.authorization.k8s.io/ClusterRole/r", "/namespaces/other/Secret/x"],
                "Deployment/app": ["batch/namespaces/demo/Job/a"],
                "Job/b": ["apps/namespaces/demo/Deployment/app"],
            },
        )

    def test_everything_is_ordinary_and_named(self):
        unnamed = job(
            None,
            PRE,
            0,
            SUCCEEDED,
            meta={"generateName": "a-"},
            spec={"ttlSecondsAfterFinished": 300},
            notes={OPTIONS: "Prune=false"},
        )
        (result,) = self.rewrite([unnamed, job("wipe", "pre-delete")], *PULUMI).values()
        self.assertEqual(list(result["metadata"]), ["name"])
        self.assertRegex(result["metadata"]["name"], "^a-[0-9a-f]{10}$")
        self.assertEqual(list(result["spec"]), ["template"])

    def test_a_job_that_was_no_hook_keeps_its_ttl(self):
        ordinary = job("a", spec={"ttlSecondsAfterFinished": 300})
        self.assertEqual(self.rewrite([ordinary], *PULUMI)["Job/a"]["spec"], ordinary["spec"])

    def test_a_service_is_not_awaited_before_its_pods(self):
        early = service("app") | {"metadata": {"name": "app", "annotations": {WAVE: "-1"}}}
        hook = thing("Service", "app", PRE, spec={})
        for release, skips in (
            ([service("app"), app()], False),
            ([early, app()], True),
            ([hook], True),
        ):
            result = self.rewrite(release, *PULUMI)["Service/app"]
            self.assertEqual("pulumi.com/skipAwait" in notes(result), skips, release)

    def test_an_ingress_or_a_claim_is_not_awaited_if_it_was_a_hook(self):
        for kind in ("Ingress", "PersistentVolumeClaim", "ConfigMap"):
            result = self.rewrite([thing(kind, "hook", PRE), thing(kind, "other")], *PULUMI)
            self.assertEqual(
                [name for name, r in result.items() if "pulumi.com/skipAwait" in notes(r)],
                [] if kind == "ConfigMap" else [f"{kind}/hook"],
            )

    def test_only_a_hook_pod_is_awaited_until_it_ends(self):
        result = self.rewrite([thing("Pod", "a", PRE), thing("Pod", "b"), job("c", PRE)], *PULUMI)
        self.assertEqual(
            [name for name, r in result.items() if "pulumi.com/waitFor" in notes(r)], ["Pod/a"]
        )

    def test_dropped_hooks_make_one_warning(self):
        release = [app(), job("wipe", "pre-delete"), job("probe", "test")]
        said = self.hook2wave(release, *PULUMI).stderr
        self.assertEqual(said.count("warning:"), 1)
        self.assertIn("Job/probe, Job/wipe", said)

    def test_existing_references_are_kept_and_make_no_cycle(self):
        own = "/namespaces/demo/Secret/x"
        release = [secret("x"), secret("z", PRE, -1), job("a", PRE, notes={DEPENDS_ON: own})]
        earlier = "/namespaces/demo/Secret/z"
        self.assertEqual(self.links(release), {"Job/a": [own, earlier], "Secret/x": [earlier]})

    def test_a_crd_and_namespace_do_not_come_after_their_users(self):
        release = [crd(), thing("Namespace", "demo"), thing("Widget", "w", PRE), app()]
        self.assertEqual(list(self.links(release)), ["Deployment/app"])

    def test_scope_comes_from_the_crd_or_a_rule(self):
        widget = thing("Widget", "w", PRE, meta={"namespace": "stray"})
        for extra, config in (
            ([crd(PRE, -1, scope="Cluster")], {}),
            ([], rule({"kind": "Widget"}, scope="cluster")),
        ):
            result = self.rewrite([widget, app(), *extra], *PULUMI, config=config)
            self.assertEqual(notes(result["Deployment/app"])[DEPENDS_ON], "example.com/Widget/w")
            self.assertNotIn("namespace", result["Widget/w"]["metadata"])

    def test_a_rule_s_wave_is_linked_once(self):
        release = [job("a", PRE), secret("x"), app()]
        links = self.links(release, config=rule({"kind": "Secret"}, wave=-1))
        self.assertEqual(links["Deployment/app"], ["/namespaces/demo/Secret/x"])

    def test_a_missing_namespace_is_said(self):
        done = self.hook2wave([job("a", PRE), app()], "--engine", "pulumi")
        self.assertIn("--namespace is not given", done.stderr)

    def test_what_pulumi_cannot_take_is_refused(self):
        self.refuses("--stream does not go with", [app()], *PULUMI, "--stream")
        self.refuses("[duplicate]", [job("a", PRE), job("a", POST)], *PULUMI)
        crowd = [thing("Role", f"{'r' * 200}{i}") for i in range(900)]
        self.refuses("[cannot-link]", [*crowd, job("a", POST)], *PULUMI)
