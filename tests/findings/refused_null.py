from finding_test import Case, Cases, ReleaseTest
from releases import OPTIONS, crd, thing

ON_SERVER = {"syncPolicy": {"syncOptions": ["ServerSideApply=true"]}}
TEXT = {"type": "string"}


def release(spec, notes=None, **properties):
    definition = crd()
    schema = {"properties": {"spec": {"properties": properties}}}
    definition["spec"]["versions"] = [{"name": "v1", "schema": {"openAPIV3Schema": schema}}]
    return [definition, thing("Widget", "a", notes=notes, spec=spec)]


class RefusedNull(Cases, ReleaseTest):
    CASES = [
        Case("warning", release({"a": None}, a=TEXT), release({"a": ""}, a=TEXT), app=ON_SERVER)
    ]

    def paths(self, *args, **options):
        return [f["message"].split()[1] for f in self.found(*args, **options)]

    def test_the_schema_decides(self):
        for value, field, paths in (
            (None, TEXT | {"nullable": True}, []),
            (None, TEXT | {"default": "b"}, []),
            (None, {"x-kubernetes-preserve-unknown-fields": True}, []),
            ({"b": None}, {"type": "object"}, []),
            ({"b": None}, {"additionalProperties": TEXT}, ["spec.a.b"]),
            ([{"b": "c"}, {"b": None}], {"items": {"properties": {"b": TEXT}}}, ["spec.a[1].b"]),
        ):
            self.assertEqual(
                self.paths(release({"a": value}, a=field), *self.app(**ON_SERVER)), paths
            )

    def test_only_the_server_s_apply_or_diff_refuses_it(self):
        for own, settings, paths in (
            (None, {}, []),
            ({OPTIONS: "ServerSideApply=true"}, {}, ["spec.a"]),
            ({OPTIONS: "ServerSideApply=false"}, ON_SERVER, ["spec.a"]),
        ):
            self.assertEqual(
                self.paths(release({"a": None}, own, a=TEXT), *self.app(**settings)), paths
            )
