from finding_test import Case, Cases, ReleaseTest
from releases import HOOK, POST, account, app, job, rights, service, thing, webhook


def scaled(replicas):
    scaler = {"scaleTargetRef": {"name": "app"}, "minReplicas": 2, "maxReplicas": 9}
    return [app(spec=replicas), thing("HorizontalPodAutoscaler", "app", spec=scaler)]


class OwnedField(Cases, ReleaseTest):
    CASES = [
        Case("note", scaled({"replicas": 2}), scaled({})),
        Case("warning", scaled({"replicas": 1}), scaled({})),
        Case("note", [webhook("a", ca="Cg==")], [webhook("a")]),
    ]

    def test_a_server_that_may_close_its_own_webhook(self):
        release = [webhook("app", failurePolicy="Ignore"), service("app"), app(pod=account("a"))]
        self.assertEqual(self.found(release), [])
        for more in ({}, {"resourceNames": ["guard"]}):
            (found,) = self.found(release + rights("a", "validatingwebhookconfigurations", **more))
            self.assertIn(".webhooks[]?.failurePolicy", found["remedy"])

    def test_what_the_application_ignores_is_silent(self):
        entry = {"group": "apps", "kind": "Deployment"}
        for more, severities in [
            ({"jsonPointers": ["/spec/replicas"]}, []),
            ({"jsonPointers": ["/spec"], "name": "app", "namespace": "demo"}, []),
            ({"jqPathExpressions": [".spec.replicas"]}, []),
            ({"managedFieldsManagers": ["kube-controller-manager"]}, []),
            ({"jsonPointers": ["/spec/rep"]}, ["warning"]),
            ({"jsonPointers": ["/spec/replicas"], "name": "other"}, ["warning"]),
            ({"jsonPointers": ["/spec/replicas"], "namespace": "other"}, ["warning"]),
            ({"jqPathExpressions": [".spec | select(.a)"]}, ["warning"]),
        ]:
            self.assertEqual(
                self.severities(
                    scaled({"replicas": 1}), *self.app(ignoreDifferences=[entry | more])
                ),
                severities,
                more,
            )

    def test_a_jq_path_may_take_each_item(self):
        entry = {
            "group": "*",
            "kind": "*",
            "jqPathExpressions": ['.webhooks[]?.clientConfig["caBundle"]'],
        }
        self.assertEqual(
            self.found([webhook("a", ca="Cg==")], *self.app(ignoreDifferences=[entry])), []
        )

    def test_a_workload_without_replicas_has_none_to_lose(self):
        release = scaled({})
        release[0]["metadata"]["labels"] = {"a": None}
        self.assertEqual(self.found(release), [])

    def test_hiding_what_a_job_writes_does_not_bring_it_up(self):
        patches = job(
            "a", POST, pod=account("a"), container={"args": ["patch", "--webhook-name=guard"]}
        )
        release = [
            webhook("a", ca="Cg=="),
            patches,
            *rights("a", "validatingwebhookconfigurations"),
        ]
        self.assertIn("patched-field", [f["id"] for f in self.findings(release)])
        self.assertEqual(self.found(release, config={"ignore": [{"finding": "patched-field"}]}), [])

    def test_the_ends_of_an_autoscaler_s_range(self):
        for replicas, severity in ((0, "note"), (9, "note"), (10, "warning")):
            self.assertEqual(self.severities(scaled({"replicas": replicas})), [severity])

    def test_what_no_sync_applies_or_compares_owns_and_loses_nothing(self):
        for index, hook in ((0, {HOOK: "Sync"}), (1, {"helm.sh/hook": "test"})):
            release = scaled({"replicas": 1})
            release[index]["metadata"]["annotations"] = hook
            self.assertEqual(self.found(release), [])
        self.assertEqual(self.found([webhook("a", "test", ca="Cg==")]), [])

    def test_only_an_open_webhook_of_that_server_is_named(self):
        guard = webhook("app")
        guard["webhooks"] += webhook("absent", failurePolicy="Ignore")["webhooks"]
        release = [guard, service("app"), app(pod=account("a"))]
        self.assertEqual(self.found(release + rights("a", "validatingwebhookconfigurations")), [])

    def test_an_entry_for_another_group_or_kind_ignores_nothing(self):
        for group, kind in (("batch", "Deployment"), ("apps", "StatefulSet")):
            entry = {"group": group, "kind": kind, "jsonPointers": ["/spec/replicas"]}
            app_file = self.app(ignoreDifferences=[entry])
            self.assertEqual(self.severities(scaled({"replicas": 1}), *app_file), ["warning"])
