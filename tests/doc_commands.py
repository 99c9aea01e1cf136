"""The commands in the docs, and a folder in which a reader would paste them."""

import re
import shutil
import textwrap

from releases import application
from support import AUTHOR, HELM, PROGRAM, ROOT, Test, dump

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
NAME = "shop"
# These exit 1 if they find something.
REPORTS = re.compile(r"hook2wave (audit|check|diff)\b[^|]*$")


def commands(page):
    """A line that ends in a backslash or && goes on."""
    for block in re.findall(r"(?s)```sh\n(.*?)```", page.read_text()):
        text = re.sub(r"(\\|(?<=&&))\n", " ", textwrap.dedent(block))
        yield from filter(None, (line.partition("  #")[0].strip() for line in text.splitlines()))


def builds(command):
    return bool(re.match(r"(sudo )?make |docker ", command))


def needs_cluster(command):
    return bool(re.match(r"kubectl |helm install ", command))


class Reader(Test):
    """Has a clone, a chart with its values and its Application, and a folder of renders."""

    def setUp(self):
        super().setUp()
        self.env["PATH"] += f":{HELM[4].parent}"
        for name in ("examples", "config"):
            shutil.copytree(ROOT / name, self.folder / name)
        shutil.copytree(ROOT / "examples/chart", self.folder / "chart")
        shutil.copytree(PROGRAM.parent / "helm-plugin", self.folder / "build/helm-plugin")
        source = {"repoURL": "https://git.example.com/deployments.git", "path": "chart"}
        for name in ("app.yaml", "apps/shop.yaml"):
            self.write(
                name, dump([application(NAME, source=source, destination={"namespace": NAME})])
            )
        self.write("apis.txt", "v1,policy/v1\n")
        self.write("values.yaml", "greeting: hi\n")
        self.write("renders/shop.yaml", self.call("helm", "template", NAME, "chart").stdout)
        self.call(PROGRAM, "--output-dir", "rendered/shop", "renders/shop.yaml")
        for step in ("init --initial-branch=main", "add apps chart", "commit --message=Add"):
            self.call("git", *AUTHOR, *step.split())

    def paste(self, command):
        done = self.call("bash", "-o", "pipefail", "-c", command, status=None)
        self.assertIn(done.returncode, (0, 1) if REPORTS.search(command) else (0,), done.stderr)
        self.assertNotRegex(done.stderr, "(?im)^(hook2wave: )?error", command)
        return done.stdout
