"""usage: mutants.py COUNT [PATTERN...]

Changes one guard or boundary at a time in a copy of the source, and reports the changes that no
test notices. The sample is seeded. It fails if under 85% die, or if one of NAMED lives.
With patterns, it tries only the mutants whose PATH:LINE has one.
"""

import os
import queue
import random
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDERS = ("passes", "plan", "evidence")
SWAPS = [(" && ", " || "), (" || ", " && "), (" <= ", " < "), (" < ", " <= "), (" >= ", " > ")]
SWAPS += [(" > ", " >= "), (" == ", " != "), (" != ", " == "), ("if (!", "if (")]
# Guards whose loss would cost users data, or hang their syncs.
NAMED = [
    ("order/late_need_of_server.c", " && !shares_image(server, job)", ""),
    ("order/webhook_not_ready.c", "if (webhook->has_ca_bundle)", "if (false)"),
    ("protect/immutable_field.c", "if (secret->resource->is_kept)", "if (false)"),
    ("protect/delete_need.c", "if (step_is(need, KIND_CRD))", "if (false)"),
    ("order/pinned_need.c", "weight <= last", "weight < last"),
    ("protect/patched_field.c", "ON_INSTALL && write", "ON_INSTALL || write"),
    (
        "order/early_health.c",
        "step_is_before(user, to)",
        "sync_position_compare(user->place.at, to) <= 0",
    ),
]
NOT_CODE = re.compile(r'(?s)/\*.*?\*/|"(?:\\.|[^"\\])*"|\'(?:\\.|[^\'\\])\'|#include[^\n]*')
SUITES = ("test-findings", "test-unit", "test-behaviour")


def all_mutants():
    for path in sorted(p for folder in FOLDERS for p in (ROOT / "src" / folder).rglob("*.c")):
        code = NOT_CODE.sub(lambda match: "_" * len(match[0]), path.read_text())
        for old, new in SWAPS:
            for match in re.finditer(re.escape(old), code):
                yield path.relative_to(ROOT), match.start(), old, new


def named_mutants():
    for name, old, new in NAMED:
        path = Path("src/passes", name)
        yield path, (ROOT / path).read_text().index(old), old, new


def make(tree, *targets):
    """An endless loop counts as a failure."""
    command = ["timeout", "300", "make", "-C", tree, "CFLAGS=-O0", "ONLY=", *targets]
    done = subprocess.run(command, env=os.environ | {"FAILFAST": "1"}, capture_output=True)
    return not done.returncode


def place(path, at, *_):
    return f"{path}:{(ROOT / path).read_text().count(chr(10), 0, at) + 1}"


def dies(tree, path, at, old, new):
    text = (tree / path).read_text()
    (tree / path).write_text(text[:at] + new + text[at + len(old) :])
    if not make(tree):
        sys.exit(f"{path} does not build with {new!r} at byte {at}")
    lives = all(make(tree, suite) for suite in SUITES)
    (tree / path).write_text(text)
    if lives:
        print(f"lives: {place(path, at)}: {old.strip()!r} as {new.strip()!r}", flush=True)
    return not lives


def plant(tree):
    shutil.copytree(ROOT, tree, ignore=shutil.ignore_patterns("build", ".git"))
    if not make(tree, *SUITES):
        sys.exit("the tests fail without any mutant")
    return tree


def main(count, patterns):
    sample, named = (
        [mutant for mutant in mutants if any(p in place(*mutant) for p in patterns or [""])]
        for mutants in (random.Random(1).sample(list(all_mutants()), count), named_mutants())
    )
    trees, jobs = queue.Queue(), os.cpu_count()

    def dies_in_a_free_tree(mutant):
        tree = trees.get()
        try:
            return dies(tree, *mutant)
        finally:
            trees.put(tree)

    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(jobs) as pool:
        for tree in pool.map(plant, [Path(folder, str(number)) for number in range(jobs)]):
            trees.put(tree)
        named_dead, dead = (sum(pool.map(dies_in_a_free_tree, each)) for each in (named, sample))
    print(
        f"{dead} of {len(sample)} sampled mutants die, and {named_dead} of {len(named)} named ones"
    )
    return dead < 0.85 * len(sample) or named_dead < len(named)


sys.exit(main(int(sys.argv[1]), sys.argv[2:]))
