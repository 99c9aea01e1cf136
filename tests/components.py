"""Has real Kustomize build a render with the Component that `patches` writes for it."""

import json

import yaml

from support import TOOLS, Test, dump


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
        self.write_component(render, *args, **options)
        rewritten = self.hook2wave(render, *args, **options).stdout
        built, expected = (
            yaml.load_all(text, yaml.CSafeLoader)
            for text in (self.build(render), self.build(rewritten, components=[]))
        )
        self.assertEqual(
            *(
                sorted(json.dumps(r, sort_keys=True, default=str) for r in side)
                for side in (built, expected)
            )
        )
