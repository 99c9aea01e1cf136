from finding_test import Case, Cases, ReleaseTest
from releases import thing


def monitor(label):
    spec = {"selector": {"matchLabels": {label: "shop"}}}
    return [thing("ServiceMonitor", "a", apiVersion="monitoring.coreos.com/v1", spec=spec)]


class TrackingSelector(Cases, ReleaseTest):
    CASES = [Case("note", monitor("app.kubernetes.io/instance"), monitor("app"))]
