"""The Component of each render in $RENDERS gives what the rewrite gives."""

import os
from pathlib import Path

from components import Components

RULES = {
    "rules": [
        {"match": {"kind": "Job"}, "run": "on-change", "labels": {"a": "b"}, "optional": True},
        {"match": {"event": "test"}, "hooks": "drop", "optional": True},
    ]
}
# A render's generated hook Secrets would be refused.
ACCEPTING = {"ignore": [{"finding": "unstable-secret"}]}
DETECT = ["--operation=detect", "--release=rel"]
WAYS = [([], ACCEPTING), (DETECT, ACCEPTING), ([], RULES | ACCEPTING)]


class Renders(Components):
    def test_each_that_kustomize_can_load(self):
        """Each render is built in one of the ways, or with MATRIX=all in each."""
        paths = sorted(Path(os.environ["RENDERS"]).glob("*.yaml"))
        built = 0
        for number, path in enumerate(paths):
            render = path.read_text()
            refusal = self.write_component(
                render, "--allow-empty", "-n", "demo", config=ACCEPTING, status=None
            )
            if refusal.returncode:
                print(f"\nrefused {path.name}: {refusal.stderr.splitlines()[-1]}")
                self.assertEqual(self.build(render, components=[], status=None), "")
                continue
            if not self.build(render, components=[], status=None):
                print(f"\nKustomize cannot load {path.name}")
                continue
            for args, config in (
                WAYS if os.environ.get("MATRIX") == "all" else [WAYS[number % len(WAYS)]]
            ):
                with self.subTest(path.name, args=args, config=config):
                    self.assert_same_as_rewrite(render, "-n", "demo", *args, config=config)
            built += 1
        print(f"\nbuilt {built} of {len(paths)}")
        self.assertTrue(built)
