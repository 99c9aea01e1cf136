"""The commands in the docs, the outputs that they show, and a clone in which to paste them."""

import re
import shutil
import subprocess
import textwrap

from support import AUTHOR, HELM, PROGRAM, ROOT, Test

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
NAME = "shop"
# These exit 1 if they find something.
REPORTS = re.compile(r"hook2wave (audit|check|diff)|\bdiff -")
# A block of commands; or the block that shows what those print, or what its comment's command does.
BLOCK = re.compile(
    r"```sh\n(?P<commands>.*?)```"
    r"|<!-- output(?:: (?P<hidden>[^\n]*))? -->\n(?P<indent> *)```\w+\n(?P<shown>.*?) *```",
    re.DOTALL,
)


def commands_in(block):
    """A line that ends in a backslash, a bar or && goes on."""
    text = re.sub(r"(\\|(?<=&&)|(?<=\|))\n", " ", textwrap.dedent(block))
    return list(filter(None, (line.partition("  #")[0].strip() for line in text.splitlines())))


def commands(page):
    for block in BLOCK.finditer(page.read_text()):
        yield from commands_in(block["commands"] or "")


def builds(command):
    return bool(re.match(r"(sudo )?make |docker ", command))


def needs_cluster(command):
    return bool(re.match(r"kubectl |helm install ", command))


class Reader(Test):
    """Has a clone, in which `make helm-plugin` has run, and nothing else but a cluster's APIs."""

    def setUp(self):
        super().setUp()
        self.env["PATH"] += f":{HELM[4].parent}"
        self.env |= {"COLUMNS": "100", "GIT_CONFIG_GLOBAL": str(self.temp / "gitconfig")}
        self.here = self.folder
        for name in ("examples", "config"):
            shutil.copytree(ROOT / name, self.folder / name)
        shutil.copytree(PROGRAM.parent / "helm-plugin", self.folder / "build/helm-plugin")
        self.write("examples/apis.txt", "v1,policy/v1\n")
        for setting in AUTHOR[1::2]:
            self.call("git", "config", "--global", *setting.split("="))
        for step in (
            "init --initial-branch=main",
            "remote add origin https://git.example.com/hook2wave.git",
            "add examples config",
            "commit --message=Add",
        ):
            self.call("git", *step.split())

    def paste(self, command):
        """Gives all that a terminal would show."""
        if command.startswith("cd "):
            self.here = (self.here / command.removeprefix("cd ")).resolve(strict=True)
            return ""
        done = self.call(
            *("bash", "-o", "pipefail", "-c", command),
            status=None,
            cwd=self.here,
            stderr=subprocess.STDOUT,
        )
        self.assertIn(done.returncode, (0, 1) if REPORTS.search(command) else (0,), done.stdout)
        self.assertNotRegex(done.stdout, r"(?im)^(hook2wave: )?error\b", command)
        return done.stdout

    def follow(self, page):
        """Pastes what needs no cluster, and gives the page with the outputs that came of it."""
        printed = ""

        def take(block):
            nonlocal printed
            if block["commands"]:
                given = commands_in(block["commands"])
                local = [c for c in given if not builds(c) and not needs_cluster(c)]
                printed = "".join(map(self.paste, local))
                return block[0]
            real = self.paste(block["hidden"]) if block["hidden"] else printed
            self.assertTrue(real, block[0])
            start, end = (at - block.start() for at in block.span("shown"))
            return block[0][:start] + textwrap.indent(real, block["indent"]) + block[0][end:]

        return BLOCK.sub(take, page.read_text())
