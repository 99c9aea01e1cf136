"""usage: speed.py STATIC_PROGRAM [FOLDER]

Runs hook2wave and its peers on each FOLDER/*.yaml, or on generated renders, one process a file.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from measuring import measure
from shapes import definitions, release

PEERS = Path(__file__).resolve().parent / "peers"
# The fastest of so many runs counts. The slow programs are steady enough with fewer.
CONTENDERS = {
    "cat": (["cat"], 25),
    "bare parse": (["bare_parse"], 25),
    "hook2wave": (["hook2wave"], 25),
    "static": ([sys.argv[1]], 25),
    "yq": (["yq", "-c", "--from-file", str(PEERS / "hooks.yq")], 3),
    "kustomize": (["kustomize", "build", "."], 3),
}


def renders():
    if len(sys.argv) > 2:
        return {path.name: path.read_bytes() for path in sorted(Path(sys.argv[2]).glob("*.yaml"))}
    sizes = [(10, 0), (20, 0), (40, 2), (80, 0), (30, 10), (150, 20)]
    return {f"generated-{n}": (definitions(crds) + release(n)).encode() for n, crds in sizes}


def best_runs(path, names):
    """The programs take turns, so that a busy moment does not fall on one of them."""
    runs = {name: [] for name in names}
    for turn in range(max(count for _, count in CONTENDERS.values())):
        for name in names:
            command, count = CONTENDERS[name]
            if turn < count:
                runs[name].append(measure(command, path))
    return {name: min(each) for name, each in runs.items()}


def report(name, results):
    """A render that the program refuses is left out on both sides."""
    done = [runs for runs in results.values() if not runs[name].status]
    refused = [render for render, runs in results.items() if runs[name].status]
    if done:
        own, ours = (sum(runs[n].seconds for runs in done) for n in (name, "static"))
        peak = max(runs[name].megabytes for runs in done)
        print(f"{name:<11}{own * 1000:>10.1f}{own / ours:>13.2f}{peak:>9.1f}")
    if refused:
        print(f"{name:<11}refused {', '.join(refused)}")


def main():
    names = [name for name, (command, _) in CONTENDERS.items() if shutil.which(command[0])]
    inputs, results = renders(), {}
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(PEERS / "kustomization.yaml", folder)
        path = Path(folder, "all.yaml")
        for render, text in inputs.items():
            path.write_bytes(text)
            results[render] = best_runs(path, names)
    print(f"{len(inputs)} renders, {sum(map(len, inputs.values())) / 1e6:.1f} MB")
    print(f"{'':<11}{'ms':>10}{'x static':>13}{'peak MB':>9}")
    for name in CONTENDERS:
        if name in names:
            report(name, results)
        else:
            print(f"{name:<11}skipped: it is not installed; `make tools` brings it")
    return not results or any(
        runs["hook2wave"].status or runs["static"].status for runs in results.values()
    )


sys.exit(main())
