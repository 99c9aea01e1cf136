"""usage: wrapper.py STATIC_PROGRAM

The wrapper beside Helm alone, on charts that have no hook Secret and so are rendered once.
"""

import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

from measuring import measure
from shapes import definitions

CHART = Path(__file__).resolve().parents[2] / "examples/chart"
TEMPLATE = ["helm", "template", "shop", "chart", "--include-crds"]
RUNS = 51


def report(name, folder):
    """The two take turns, so that a busy moment slows both runs of a pair."""
    nothing = Path(folder, "nothing")
    nothing.touch()
    turns = [
        [measure(c, nothing) for c in (TEMPLATE, [sys.argv[1], *TEMPLATE])] for _ in range(RUNS)
    ]
    ratio = median(wrapped.seconds / alone.seconds for alone, wrapped in turns)
    milliseconds = median(alone.seconds for alone, _ in turns) * 1000
    print(f"wrapper on {name}: {ratio:.2f} times Helm's {milliseconds:.0f} ms")
    return any(run.status for turn in turns for run in turn)


def main():
    if not shutil.which("helm"):
        return print("wrapper    skipped: Helm is not installed; `make tools` brings it")
    with tempfile.TemporaryDirectory() as folder:
        # Its .hook2wave.yaml opts it in.
        chart = shutil.copytree(CHART, Path(folder, "chart"))
        failed = report("the example chart", folder)
        (chart / "templates/crds.yaml").write_text(definitions(20))
        return report("the same with 20 CRDs", folder) or failed


sys.exit(main())
