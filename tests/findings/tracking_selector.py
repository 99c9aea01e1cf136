from finding_test import Case, Cases, ReleaseTest
from releases import thing


def monitor(label):
    spec = {"selector": {"matchLabels": {label: "shop"}}}
    return [thing("ServiceMonitor", "a", apiVersion="monitoring.coreos.com/v1", spec=spec)]


class TrackingSelector(Cases, ReleaseTest):
    CASES = [
        Case(
            "warning",
            monitor("app.kubernetes.io/instance"),
            monitor("app"),
            config={"argocd": {"tracking": "label"}},
            app={"name": "other"},
        ),
        Case("note", monitor("app.kubernetes.io/instance"), monitor("app")),
    ]

    def test_the_application_s_name_decides(self):
        config = {"argocd": {"tracking": "label"}}
        for name, severities in (("shop", []), ("other", ["warning"])):
            self.assertEqual(
                self.severities(self.CASES[0].raising, *self.app(name=name), config=config),
                severities,
            )

    def test_it_is_a_note_while_the_name_or_the_tracking_is_unknown(self):
        release = self.CASES[0].raising
        self.assertEqual(self.severities(release, *self.app(name="other")), ["note"])
        self.assertEqual(
            self.severities(release, config={"argocd": {"tracking": "label"}}), ["note"]
        )

    def test_tracking_by_annotation_overwrites_no_label(self):
        config = {"argocd": {"tracking": "annotation"}}
        self.assertEqual(self.found(self.CASES[0].raising, config=config), [])
