"""`explain`. tests/cases has its exact output."""

import json

from releases import secret
from support import ROOT, Test


class Explain(Test):
    def test_explain_names_a_rule_s_line(self):
        config = "rules:\n  - match: {kind: Secret}\n    wave: 1\n  - match: {}\n    wave: 2\n"
        plan = json.loads(
            self.hook2wave([secret("x")], "explain", "-o", "json", config=config).stdout
        )
        self.assertEqual(plan["resources"][0]["reasons"], ["rule: config.yaml:4 sets wave: 2"])

    def test_explain_agrees_with_the_rewrite(self):
        for path in sorted(ROOT.glob("tests/cases/release-*/input.yaml")):
            before = json.loads(self.hook2wave("", "explain", "-o", "json", path).stdout)
            output = self.hook2wave("", path).stdout
            after = json.loads(self.hook2wave(output, "explain", "-o", "json", "--as-is").stdout)
            outcomes = [
                sorted(
                    str([r[key] for key in ("kind", "name", "hook", "phase", "wave")])
                    for r in plan["resources"]
                    if not r["dropped"]
                )
                for plan in (before, after)
            ]
            self.assertEqual(*outcomes, path)
