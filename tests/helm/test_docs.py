"""Each command of the docs that needs no cluster. tests/live/test_docs.py has the others."""

import re

from doc_commands import PAGES, Reader, builds, commands, needs_cluster
from support import ROOT


class Commands(Reader):
    def test_each_page_can_be_pasted_from_top_to_bottom(self):
        count = 0
        for page in PAGES:
            self.setUp()
            for command in commands(page):
                if not builds(command) and not needs_cluster(command):
                    with self.subTest(page.name, command=command):
                        self.paste(command)
                    count += 1
        self.assertGreater(count, 15)

    def test_ci_makes_each_target(self):
        scripts = "".join((ROOT / name).read_text() for name in (".ci/run", "tests/try-installing"))
        made = {*re.findall(r"[\w.-]+", scripts), "helm-plugin"}  # which test-helm depends on
        for command in (c for page in PAGES for c in commands(page) if "make " in c):
            words = command.partition("make ")[2].split()
            self.assertLessEqual({word for word in words if "=" not in word}, made)
