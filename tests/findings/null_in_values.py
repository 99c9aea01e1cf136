from finding_test import ReleaseTest
from releases import app, application
from support import dump


class NullInValues(ReleaseTest):
    EXAMPLE = "`valuesObject: {resources: {limits: {cpu: null}}}`"

    def messages(self, helm, **metadata):
        given = application(source={"path": "chart", "helm": helm})
        given["metadata"] |= metadata
        found = self.found([app()], "--app", self.write("app.yaml", dump([given])))
        self.assertFalse(any(f["consequence"] for f in found))
        return [f["message"].split()[0] for f in found]

    def test_only_a_key_of_the_object_is_dropped(self):
        nested = {"valuesObject": {"a": 1, "b": {"c": None}}}
        self.assertEqual(self.messages(nested), ["valuesObject.b.c"])
        self.assertEqual(self.messages(nested, uid="from-a-cluster"), [])
        self.assertEqual(self.messages({"valuesObject": {"a": [None]}}), [])
        self.assertEqual(self.messages({"values": "a: null"}), [])
