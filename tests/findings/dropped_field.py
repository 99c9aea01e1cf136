from finding_test import AS_IS, Case, Cases, ReleaseTest
from releases import app, crd, rule


def definition(meta=None, **fields):
    return crd(meta=meta) | {"spec": crd()["spec"] | fields}


class DroppedField(Cases, ReleaseTest):
    CASES = [
        Case(
            "note",
            [definition(preserveUnknownFields=False)],
            [definition(preserveUnknownFields=True)],
        ),
        Case("warning", [definition({"labels": {}})], [definition({"labels": {"a": "b"}})], AS_IS),
        Case("warning", [app(meta={"labels": {"a": None}})], [app(meta={"labels": {"a": ""}})]),
    ]

    def test_only_what_is_not_stored_goes(self):
        names = {"kind": "Widget", "categories": [], "shortNames": ["w"]}
        (result,) = self.rewrite(
            [definition({"labels": {}}, names=names, preserveUnknownFields=False)]
        ).values()
        self.assertEqual(result, definition(names={"kind": "Widget", "shortNames": ["w"]}))

    def test_a_rule_may_fill_the_labels(self):
        (result,) = self.rewrite(
            [definition({"labels": {}})], config=rule({}, labels={"a": "b"})
        ).values()
        self.assertEqual(result["metadata"]["labels"], {"a": "b"})
