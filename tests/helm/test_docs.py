"""Each command of the docs that needs no cluster. tests/live/test_docs.py has the others."""

import os
import re

from doc_commands import BLOCK, PAGES, Reader, commands
from support import ROOT

# Their text blocks are pictures, Argo CD's messages, or are checked where they are made.
HAVE_OTHER_TEXTS = {"README.md": 1, "CHANGELOG.md": 1, "architecture.md": 1}
CHECKED_ELSEWHERE = ("findings.md", "troubleshooting.md")


class Commands(Reader):
    def test_each_page_can_be_pasted_into_a_clone_and_shows_what_that_prints(self):
        for page in PAGES:
            with self.subTest(page.name):
                self.setUp()
                real = self.follow(page)
                if "RENEW" in os.environ:
                    page.write_text(real)
                self.assertEqual(page.read_text(), real, "make renew")
        self.assertGreater(sum(page.read_text().count("<!-- output") for page in PAGES), 30)

    def test_no_output_is_shown_without_its_command(self):
        for page in PAGES:
            if page.name not in CHECKED_ELSEWHERE:
                others = re.findall("```(?:text|console)", BLOCK.sub("", page.read_text()))
                self.assertEqual(len(others), HAVE_OTHER_TEXTS.get(page.name, 0), page.name)

    def test_ci_makes_each_target(self):
        scripts = "".join((ROOT / name).read_text() for name in (".ci/run", "tests/try-installing"))
        made = {*re.findall(r"[\w.-]+", scripts), "helm-plugin"}  # which test-helm depends on
        for command in (c for page in PAGES for c in commands(page) if "make " in c):
            words = command.partition("make ")[2].split()
            self.assertLessEqual({word for word in words if "=" not in word}, made)
