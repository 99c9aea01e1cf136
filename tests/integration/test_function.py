"""hook2wave as a KRM function."""

import yaml

from releases import HOOK, PRE, WAVE, app, job, rule
from support import Test, dump, notes

WARNED = [job("a", PRE, "high")]


class Function(Test):
    def run_on(self, items, **config):
        function = {"apiVersion": "hook2wave/v1", "kind": "Hook2wave", **config}
        return dump(
            [
                {
                    "apiVersion": "config.kubernetes.io/v1",
                    "kind": "ResourceList",
                    "items": items,
                    "functionConfig": function,
                }
            ]
        )

    def test_its_config_counts_and_findings_are_results(self):
        output = yaml.safe_load(
            self.hook2wave(self.run_on([app(), *WARNED], spec=rule({"name": "app"}, wave=2))).stdout
        )
        self.assertEqual(notes(output["items"][0]), {WAVE: "2"})
        self.assertEqual(
            [(r["tags"]["id"], r["severity"], r["resourceRef"]["name"]) for r in output["results"]],
            [("bad-weight", "warning", "a")],
        )

    def test_what_is_added_becomes_items(self):
        text = self.run_on([job("a", "pre-install")], release="shop")
        items = yaml.safe_load(self.hook2wave(text).stdout)["items"]
        self.assertIn("shop-hook2wave-installed", [item["metadata"]["name"] for item in items])
        self.assertEqual([notes(i)[HOOK] for i in items if i["kind"] == "Job"], ["Sync"] * 3)

    def test_a_misplaced_key_is_refused(self):
        self.refuses('"rules"', self.run_on([app()], rules=[]))
