"""What the docs and the completions claim."""

import re

import generate
from doc_commands import BLOCK, PAGES
from support import ROOT, Test
from tables import COMMANDS, FINDINGS, OPTIONS


class Docs(Test):
    def test_what_is_generated_is_up_to_date(self):
        for name in generate.WRITERS:
            self.assertEqual((ROOT / name).read_text(), generate.generated(name), "make generate")

    def test_each_command_s_help_has_its_options_and_an_example(self):
        for bit, command in enumerate(COMMANDS):
            text = self.hook2wave("", "--help", *command.word.split()).stdout
            mentioned = re.findall(r"(?m)^  (?:-.,|   ) (--[a-z-]+)", text)
            if command.word == "helm":
                self.assertEqual(mentioned, [])
                self.assertIn("hook2wave.inlineConfig", text)
            else:
                self.assertEqual(mentioned, [o.name for o in OPTIONS if o.commands >> bit & 1])
            self.assertIn(command.example, text)

    def test_configs_in_the_docs_are_valid(self):
        blocks = [
            block
            for page in PAGES
            for block in re.findall(r"(?s)```yaml\n(.*?)```", page.read_text())
        ]
        configs = [
            block
            for block in blocks
            if re.search(r"(?m)^(rules|ignore):", block) and not re.search("(?m)^kind:", block)
        ]
        self.assertTrue(configs)
        for config in configs:
            self.hook2wave("kind: Widget\n", config=config)

    def test_argo_cd_s_messages_are_those_that_live_scenarios_assert(self):
        scenarios = "".join(
            p.read_text() for p in ROOT.glob("tests/live/scenarios/*/scenario.yaml")
        )
        page = BLOCK.sub("", (ROOT / "docs/troubleshooting.md").read_text())
        blocks = re.findall(r"(?s)```text\n(.*?)```", page)
        scenarios += (ROOT / "tests/containers/test_postgres.py").read_text()
        # kubectl's are asserted by tests/live/test_docs.py.
        texts = [line for b in blocks for line in b.splitlines() if not line.endswith("not found")]
        self.assertGreater(len(texts), 5)
        self.assertEqual([text for text in texts if text not in scenarios], [])

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for target, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]+))?\)", page.read_text()):
                path = page.parent / target if target else page
                self.assertTrue(path.exists(), (page.name, target))
                if anchor:
                    titles = re.findall(r"(?m)^#+ (.*)", path.read_text().lower())
                    anchors = [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]
                    self.assertIn(anchor, anchors, (page.name, target))

    def test_the_findings_have_an_index_and_say_each_cure_once(self):
        index, *sections = (ROOT / "docs/findings.md").read_text().split("\n## ")
        for finding, section in zip(sorted(FINDINGS, key=lambda f: f.id), sections, strict=True):
            self.assertIn(f"](#{finding.id})", index)
            self.assertNotIn("{apiVersion", section)
            self.assertLessEqual(" ".join(section.split()).count(finding.help), 1, finding.id)

    def test_no_page_names_a_commit(self):
        for page in PAGES:
            prose = re.sub(r"(?s)```.*?```", "", page.read_text())
            self.assertNotRegex(prose, r"\b(?=\w*\d)(?=\w*[a-f])[0-9a-f]{7,8}\b", page.name)
