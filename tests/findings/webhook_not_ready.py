from finding_test import Case, Cases, ReleaseTest
from releases import (
    POST,
    PRE,
    WAVE,
    app,
    crd,
    custom,
    job,
    mounts,
    rule,
    secret,
    service,
    thing,
    webhook,
)

GUARDED = [app(), service("app"), thing("Widget", "a")]


class WebhookNotReady(Cases, ReleaseTest):
    CASES = [
        Case(
            "warning",
            [*GUARDED, webhook("app")],
            [*GUARDED, webhook("app", failurePolicy="Ignore")],
            config=rule({"kind": "Widget"}, wave=0),
        )
    ]

    def test_a_guarded_resource_waits_for_the_webhook_s_pods(self):
        release = [app(), service("app"), thing("Widget", "a"), crd()]
        self.assertEqual(self.waves([*release, webhook("app")], "Widget/a"), [1])
        selective = webhook("app", objectSelector={"matchLabels": {"a": "b"}})
        self.assertEqual(self.waves([*release, selective], "Widget/a"), [0])

    def test_a_job_that_names_it_matters_only_if_the_ca_bundle_is_missing(self):
        release = [*GUARDED, crd(), job("a", POST, container={"args": ["--webhook-name=guard"]})]
        self.assertEqual(self.waves([*release, webhook("app")], "Widget/a"), [1001])
        self.assertEqual(self.waves([*release, webhook("app", ca="QUJD" * 200)], "Widget/a"), [1])

    def test_plurals(self):
        for kind, plural in (
            ("Key", "keys"),
            ("Policy", "policies"),
            ("Index", "indexes"),
            ("Mesh", "meshes"),
            ("Api", "apis"),
        ):
            guard = webhook("app")
            guard["webhooks"][0]["rules"][0]["resources"] = [plural]
            self.expect(
                [app(), service("app"), guard, custom("example.com/v1", kind, "a")],
                {f"{kind}/a": 1},
            )

    def guard(self, server, name="guard", *hook, **guarded):
        guard = webhook(server, *hook)
        guard["metadata"]["name"] = name
        guard["webhooks"][0]["rules"][0] |= guarded
        return guard

    def test_what_a_webhook_guards(self):
        for guarded, wave in [
            ({"operations": ["*"]}, 1),
            ({"operations": ["DELETE"]}, None),
            ({"apiGroups": ["*"]}, 1),
            ({"resources": ["*"]}, 1),
            ({"apiGroups": ["other.example.com"]}, None),
            ({"resources": ["gadgets"]}, None),
        ]:
            self.expect([*GUARDED, self.guard("app", **guarded)], {"Widget/a": wave})
        for fields in (
            {"namespaceSelector": {"matchLabels": {"a": "b"}}},
            {"clientConfig": {"url": "https://example.com"}},
        ):
            self.expect([*GUARDED, webhook("app", **fields)], {"Widget/a": None})

    def test_the_plural_of_the_release_s_crd_counts(self):
        definition = crd()
        definition["spec"]["names"]["plural"] = "widgetry"
        guard = self.guard("app", resources=["widgetry"])
        self.expect([*GUARDED, definition, guard], {"Widget/a": 1})

    def test_of_two_webhooks_the_one_that_is_ready_last_counts(self):
        slow = [app("slow", notes={WAVE: "3"}), service("slow")]
        for first, second in (("app", "slow"), ("slow", "app")):
            for resources in (["widgets"], ["*"]):
                guards = [self.guard(first, "a"), self.guard(second, "b", resources=resources)]
                self.expect([*GUARDED, *slow, *guards], {"Widget/a": 4})

    def test_the_first_job_that_names_it_gives_it_its_certificate(self):
        naming = {"args": ["guard"]}
        jobs = [
            job("a", PRE, container=naming),
            *(job(n, POST, w, container=naming) for n, w in (("b", 1), ("c", 5))),
        ]
        self.expect([*GUARDED, webhook("app"), *jobs], {"Widget/a": 1002})

    def test_what_comes_before_the_webhook_or_after_its_pods_stays(self):
        for wave in (-1, 2):
            widget = thing("Widget", "a", notes={WAVE: str(wave)})
            self.expect([app(), service("app"), widget, webhook("app")], {"Widget/a": wave})
        idle = thing("Widget", "a", "test")
        self.assertEqual(self.found([app(), service("app"), idle, webhook("app")]), [])

    def test_a_built_in_kind_is_refused_only_by_a_webhook_of_an_earlier_wave(self):
        release = [app(), service("app"), thing("ConfigMap", "c"), self.guard("none", "other")]
        everything = {
            "apiGroups": ["", "admissionregistration.k8s.io"],
            "resources": ["configmaps", "validatingwebhookconfigurations"],
        }
        for hook, wave in (([], None), ([PRE], 1)):
            self.expect(
                [*release, self.guard("app", "guard", *hook, **everything)],
                {"ConfigMap/c": wave, "ValidatingWebhookConfiguration/other": None},
            )

    def test_pods_and_what_they_need_in_time_are_reported_and_stay(self):
        guard = self.guard("app", "guard", PRE, apiGroups=["*"], resources=["secrets", "jobs"])
        release = [app(pod=mounts("a")), service("app"), guard, secret("a"), secret("b"), job("c")]
        release.append(app("late", notes={WAVE: "2"}, pod=mounts("b")))
        self.expect(release, {"Secret/a": None, "Secret/b": 1, "Job/c": None})
        self.assertEqual({f["name"] for f in self.found(release) if not f["corrected"]}, {"a", "c"})

    def test_a_selector_of_namespaces_is_judged_for_the_webhook_s_own(self):
        def term(key, operator, *values):
            return {
                "matchExpressions": [{"key": key, "operator": operator, "values": list(values)}]
            }

        name = "kubernetes.io/metadata.name"
        elsewhere = thing("Widget", "b", meta={"namespace": "other"})
        for selector, wave in [
            ({"matchLabels": {name: "demo"}}, 1),
            ({"matchLabels": {name: "other"}}, None),
            ({"matchLabels": {"team": "demo"}}, None),
            (term(name, "In", "other", "demo"), 1),
            (term(name, "In", "other"), None),
            (term(name, "NotIn", "kube-system"), 1),
            (term(name, "NotIn", "demo"), None),
            (term(name, "Exists"), 1),
            (term("skip", "NotIn", "demo"), 1),
            (term("skip", "DoesNotExist"), 1),
            (term("guarded", "In", "demo"), None),
            (term("guarded", "Exists"), None),
        ]:
            guard = webhook("app", namespaceSelector=selector)
            guard["webhooks"][0]["clientConfig"]["service"]["namespace"] = "demo"
            for args in ([], ["-n", "demo"]):
                self.expect(
                    [*GUARDED, elsewhere, guard], {"Widget/a": wave, "Widget/b": None}, *args
                )
        guard["webhooks"][0]["namespaceSelector"] = {}
        self.expect([*GUARDED, elsewhere, guard], {"Widget/b": 1})

    def test_a_retry_gets_past_a_webhook_of_the_same_wave(self):
        late = [app(notes={WAVE: "1"}), *GUARDED[1:]]
        for policy, release, consequence in (
            ({}, GUARDED, "broken"),
            ({"retry": {"limit": 3}}, GUARDED, None),
            ({"automated": {}}, GUARDED, None),
            ({"automated": {"enabled": False}}, GUARDED, "broken"),
            ({"automated": {}, "retry": {"limit": 0}}, GUARDED, "broken"),
            ({"retry": {"limit": -1}}, late, "broken"),
        ):
            settings = self.app(syncPolicy=policy)
            (found,) = self.found([*release, webhook("app")], "--as-is", *settings)
            self.assertEqual(found["consequence"], consequence, policy)
