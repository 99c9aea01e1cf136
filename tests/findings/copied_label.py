from finding_test import Case, Cases, ReleaseTest
from releases import app, rule, thing

KAFKA = thing("Kafka", "a", apiVersion="kafka.strimzi.io/v1")


class CopiedLabel(Cases, ReleaseTest):
    CASES = [
        Case("note", [KAFKA], [thing("Widget", "a")]),
        Case(
            "note",
            [thing("Widget", "a")],
            [app()],
            config=rule({"kind": "Widget"}, copiesLabels=True),
        ),
    ]
