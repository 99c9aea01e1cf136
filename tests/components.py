"""Has real Kustomize build a render with the Component that `patches` writes for it."""

import json

import yaml

from support import TOOLS, Test, dump


class Loader(yaml.CSafeLoader):
    """To Python alone, a bare = is no string."""


Loader.add_constructor("tag:yaml.org,2002:value", Loader.construct_yaml_str)


def comparable(resource):
    """Kustomize spells out the namespace of a subject that was patched, which RBAC implies."""
    if resource["kind"] == "RoleBinding":
        for subject in resource.get("subjects") or ():
            subject.setdefault("namespace", resource["metadata"].get("namespace"))
    return json.dumps(resource, sort_keys=True, default=str)


class Components(Test):
    def setUp(self):
        super().setUp()
        self.env["PATH"] += f":{TOOLS / 'main/bin'}"

    def write_component(self, render, *args, **options):
        return self.hook2wave(render, "patches", "--output-dir", "app/component", *args, **options)

    def build(self, render, status=0, **more):
        self.write("app/render.yaml", render)
        self.write(
            "app/kustomization.yaml",
            dump([{"resources": ["render.yaml"], "components": ["component"], **more}]),
        )
        return self.call("kustomize", "build", "app", status=status).stdout

    def assert_same_as_rewrite(self, render, *args, **options):
        """Both go through Kustomize, which tidies what it loads."""
        self.write_component(render, "--allow-empty", *args, **options)
        rewritten = self.hook2wave(render, *args, **options).stdout
        built, expected = (
            sorted(map(comparable, yaml.load_all(text, Loader)))
            for text in (self.build(render), self.build(rewritten, components=[]))
        )
        self.assertEqual(built, expected)
