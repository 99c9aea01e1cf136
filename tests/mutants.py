"""usage: mutants.py COUNT

Changes one guard or boundary at a time in a copy of the source, and reports the changes that no
test notices. The sample is seeded. It fails if under 85% die, or if one of NAMED lives.
"""

import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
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
    command = ["timeout", "300", "make", "-C", tree, "CFLAGS=-O0", *targets]
    done = subprocess.run(command, env=os.environ | {"FAILFAST": "1"}, capture_output=True)
    return not done.returncode


def dies(tree, path, at, old, new):
    text = (tree / path).read_text()
    (tree / path).write_text(text[:at] + new + text[at + len(old) :])
    if not make(tree):
        sys.exit(f"{path} does not build with {new!r} at byte {at}")
    lives = all(make(tree, suite) for suite in SUITES)
    (tree / path).write_text(text)
    if lives:
        line = text.count("\n", 0, at) + 1
        print(f"lives: {path}:{line}: {old.strip()!r} as {new.strip()!r}", flush=True)
    return not lives


def main(count):
    sample, named = random.Random(1).sample(list(all_mutants()), count), list(named_mutants())
    with tempfile.TemporaryDirectory() as folder:
        tree = Path(folder, "tree")
        shutil.copytree(ROOT, tree, ignore=shutil.ignore_patterns("build", ".git"))
        if not make(tree, *SUITES):
            sys.exit("the tests fail without any mutant")
        named_dead = sum(dies(tree, *mutant) for mutant in named)
        dead = sum(dies(tree, *mutant) for mutant in sample)
    print(f"{dead} of {count} sampled mutants die, and {named_dead} of {len(named)} named ones")
    return dead < 0.85 * count or named_dead < len(named)


sys.exit(main(int(sys.argv[1])))
