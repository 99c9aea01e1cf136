from finding_test import Case, Cases, ReleaseTest
from releases import thing


def monitor(label):
    spec = {"selector": {"matchLabels": {label: "shop"}}}
    return [thing("ServiceMonitor", "a", apiVersion="monitoring.coreos.com/v1", spec=spec)]


class TrackingSelector(Cases, ReleaseTest):
    CASES = [Case("note", monitor("app.kubernetes.io/instance"), monitor("app"))]

    def test_the_application_s_name_decides(self):
        config = {"argocd": {"tracking": "label"}}
        for name, severities in (("shop", []), ("other", ["warning"])):
            self.assertEqual(
                self.severities(self.CASES[0].raising, *self.app(name=name), config=config),
                severities,
            )
