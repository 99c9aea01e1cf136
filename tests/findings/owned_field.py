from finding_test import Case, Cases, ReleaseTest
from releases import app, thing, webhook


def scaled(replicas):
    scaler = {"scaleTargetRef": {"name": "app"}, "minReplicas": 2, "maxReplicas": 9}
    return [app(spec=replicas), thing("HorizontalPodAutoscaler", "app", spec=scaler)]


class OwnedField(Cases, ReleaseTest):
    CASES = [
        Case("note", scaled({"replicas": 2}), scaled({})),
        Case("warning", scaled({"replicas": 1}), scaled({})),
        Case("note", [webhook("a", ca="Cg==")], [webhook("a")]),
    ]
