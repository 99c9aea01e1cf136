from finding_test import Case, Cases, ReleaseTest
from releases import POST, app, crd, custom, job, rule, service, thing, webhook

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
