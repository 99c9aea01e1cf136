import yaml

from finding_test import AS_IS, Case, Cases, ReleaseTest
from releases import PRE, app, crd, rule, runner, service, thing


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

    def test_a_null_setting_becomes_the_empty_string(self):
        for kind, field in (("ConfigMap", "data"), ("Secret", "data"), ("Secret", "stringData")):
            given = [thing(kind, "a", PRE, **{field: {"unset": None, "set": "dg=="}})]
            (result,) = self.rewrite(given).values()
            self.assertEqual(result[field], {"unset": "", "set": "dg=="})

    def test_a_null_setting_is_never_ignored(self):
        (found,) = self.found([thing("ConfigMap", "a", data={"unset": None})], *AS_IS)
        self.assertEqual((found["severity"], found["remedy"]), ("warning", None))

    def test_only_a_former_hook_loses_a_null_in_its_pods(self):
        limits = {"resources": {"limits": {"cpu": None, "memory": "1Gi"}}}
        for hook, left in (([PRE], ["memory"]), ([], ["cpu", "memory"])):
            given = [runner("Deployment", "a", *hook, container=limits)]
            (result,) = self.rewrite(given).values()
            (container,) = result["spec"]["template"]["spec"]["containers"]
            self.assertEqual(list(container["resources"]["limits"]), left)
        (found,) = self.found(given)
        self.assertIn('select(.name == \\"main\\") | .resources.limits.cpu', found["remedy"])

    def test_zeros_of_a_service(self):
        ports = [{"nodePort": 0, "port": 80}, {"port": 81, "nodePort": None}]
        (result,) = self.rewrite([service("a", clusterIP="", ports=ports)]).values()
        self.assertEqual(result, service("a", ports=[{"port": 80}, ports[1]]))

    def test_zeros_in_a_crd_s_versions(self):
        def version(column, schema):
            field = {**schema, "type": "boolean", "default": False}
            top = {"type": "object", "properties": {"required": field, "description": {}}}
            columns = [{**column, "name": "State"}]
            return {"additionalPrinterColumns": columns, "schema": {"openAPIV3Schema": top}}

        zeros = version({"description": "", "priority": 0}, {"nullable": False, "enum": []})
        given = definition(versions=[version({}, {}), zeros, version({"priority": 1}, {})])
        wanted = definition(versions=[version({}, {})] * 2 + [version({"priority": 1}, {})])
        for flow in (False, True):
            text = yaml.safe_dump(given, default_flow_style=flow, sort_keys=False)
            self.assertEqual(list(self.rewrite(text).values()), [wanted])

    def test_eight_fields_are_named_and_the_rest_counted(self):
        for count, end in ((8, "data.k7"), (9, "data.k7 and 1 more")):
            (found,) = self.found(
                [thing("ConfigMap", "a", data={f"k{n}": None for n in range(count)})]
            )
            self.assertTrue(found["message"].endswith(end), found["message"])

    def test_a_diff_on_the_server_sees_no_difference(self):
        release = [app(meta={"labels": {"a": None}})]
        applying = self.app(syncPolicy={"syncOptions": ["ServerSideApply=true"]})
        for argocd, count in (({}, 0), ({"version": "3.6"}, 0), ({"version": "3.5"}, 1)):
            self.assertEqual(len(self.found(release, *applying, config={"argocd": argocd})), count)

    def test_a_rule_that_sets_that_very_label_mends_it(self):
        release = [app(meta={"labels": {"a": None}})]
        for label, count in (("a", 0), ("b", 1)):
            self.assertEqual(len(self.found(release, config=rule({}, labels={label: "c"}))), count)
