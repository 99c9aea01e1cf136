from finding_test import Case, Cases, ReleaseTest
from releases import HOOK, PRE, app, job, rule, script, thing

KAFKA = thing("Kafka", "a", apiVersion="kafka.strimzi.io/v1")


class CopiedLabel(Cases, ReleaseTest):
    CASES = [
        Case("warning", [KAFKA], [thing("Widget", "a")], config={"argocd": {"tracking": "label"}}),
        Case("note", [KAFKA], [thing("Widget", "a")]),
        Case(
            "note",
            [thing("Widget", "a")],
            [app()],
            config=rule({"kind": "Widget"}, copiesLabels=True),
        ),
    ]

    def test_a_script_or_a_claim_template_may_copy_it(self):
        label = "app.kubernetes.io/instance"
        for resource, severities in [
            (job("a", PRE, container=script(f"kubectl label secret x {label}=rel")), ["note"]),
            (
                job(
                    "a",
                    PRE,
                    container=script(f"kubectl apply -f - <<E\n  labels:\n    {label}: rel\nE"),
                ),
                ["note"],
            ),
            (job("a", PRE, container=script(f"kubectl label pods -l {label}=rel a=b")), []),
            (
                thing(
                    "StatefulSet",
                    "a",
                    spec={"volumeClaimTemplates": [{"metadata": {"labels": {label: "rel"}}}]},
                ),
                ["note"],
            ),
        ]:
            self.assertEqual(self.severities([resource]), severities)

    def test_the_installation_decides(self):
        for argocd, severities in [
            ({"tracking": "label"}, ["warning"]),
            ({"version": 2.14}, ["warning"]),
            ({"version": "3.0"}, []),
            ({"version": "2.9", "tracking": "annotation"}, []),
        ]:
            self.assertEqual(self.severities([KAFKA], config={"argocd": argocd}), severities)

    def test_a_statefulset_owns_its_claims_as_long_as_it_is_there(self):
        claim = {"metadata": {"labels": {"app.kubernetes.io/instance": "rel"}}}
        release = [thing("StatefulSet", "a", spec={"volumeClaimTemplates": [claim]})]
        by_label = {"argocd": {"tracking": "label"}}
        self.assertEqual(self.severities(release, config=by_label), ["note"])
        self.assertEqual(self.severities(release, config=rule({}, copiesLabels=False)), [])

    def test_a_hook_has_no_tracking_label_to_copy(self):
        config = rule({"kind": "Widget"}, copiesLabels=True)
        self.assertEqual(
            self.found([thing("Widget", "a", notes={HOOK: "Sync"})], config=config), []
        )
