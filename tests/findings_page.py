"""The generated parts of docs/findings.md, from the table and the first case of each finding."""

import re
import runpy
import subprocess
import tempfile
from pathlib import Path

import yaml

from releases import application
from support import PROGRAM, ROOT
from tables import FINDINGS

BY_ID = sorted(FINDINGS, key=lambda finding: finding.id)
VERDICTS = {"BREAKS": "broken", "HARMS": "harmful", "DRIFTS": "drifts"}
OCCASIONS = {
    "AT_INSTALL": "at an install",
    "AT_UPGRADE": "at an upgrade",
    "AT_EVERY_SYNC": "on every sync",
    "AT_DELETE": "when the app is deleted",
}


class AsChartsWriteIt(yaml.SafeDumper):
    def increase_indent(self, flow=False, indentless=False):
        return super().increase_indent(flow, False)

    def ignore_aliases(self, data):
        return True


def written(documents):
    return yaml.dump_all(documents, Dumper=AsChartsWriteIt, sort_keys=False, width=10**6)


def fenced(name, text):
    short = re.sub(r"x{100,}", lambda match: f"x... ({len(match[0]):,} bytes)", text)
    return ["", "```yaml", f"# {name}", *short.splitlines(), "```"]


def verdict(finding):
    return VERDICTS.get(finding.consequence.split("(")[0])


def small(text):
    return text[0].lower() + text[1:]


def example(finding):
    """Its files, the command, and the entries of the report that have this id."""
    path = ROOT / "tests/findings" / f"{finding.id.replace('-', '_')}.py"
    test = runpy.run_path(path)[finding.id.title().replace("-", "")]
    if not hasattr(test, "CASES"):
        return ["", f"For example: {test.EXAMPLE}."]
    case = test.CASES[0]
    files = {"chart.yaml": written(case.raising)}
    if case.config:
        files[".hook2wave.yaml"] = written([case.config])
    if case.app:
        files["app.yaml"] = written([application(**case.app)])
    args = ["check", *case.args, *(["--app", "app.yaml"] if case.app else []), "chart.yaml"]
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).write_text(text)
        report = subprocess.run(
            [PROGRAM, *args], text=True, capture_output=True, cwd=folder, env={"COLUMNS": "100"}
        ).stdout
    own = [entry for entry in re.split(r"\n(?=\S)", report) if f"[{finding.id}]" in entry]
    assert own, (finding.id, report)
    shown = [
        line for name, text in files.items() for line in fenced(name, text or "# It is empty.")
    ]
    command = " ".join(["hook2wave", *args])
    return [*shown, "", f"`{command}` reports:", "", "```text", *own, "```"]


def entries():
    for finding in BY_ID:
        when = OCCASIONS[re.search(r"AT_\w+", finding.consequence)[0]]
        shown = example(finding)
        yield from [f"## {finding.id}", "", f"{finding.cause}."]
        if verdict(finding):
            given = f"the verdict `{verdict(finding)}`"
            yield f"As a warning, it gives the app {given}, and strikes {when}."
        if finding.correction:
            yield from ["", f"**What the rewrite does:** {small(finding.correction)}."]
        yield from [*shown, ""]
        if not any(line.startswith("  help:") for entry in shown for line in entry.splitlines()):
            label = "Otherwise" if finding.correction else "Cure"
            yield from [f"**{label}:** {finding.cure}", ""]
        yield from [f"**Safe to ignore:** {small(finding.ignorable)}.", ""]


def index():
    yield from ["| Id | What happens | Verdict | Corrected |", "| --- | --- | --- | --- |"]
    for finding in BY_ID:
        cause = finding.cause.partition(". ")[0]
        cells = [cause, verdict(finding) or "", "yes" if finding.correction else ""]
        yield f"| [`{finding.id}`](#{finding.id}) | {' | '.join(cells)} |"
