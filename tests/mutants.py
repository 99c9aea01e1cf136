"""usage: mutants.py COUNT [PATTERN...]

Changes one guard or boundary at a time in a copy of the source, and reports the changes that no
test notices. SEED picks the sample. It fails if under 85% die, or if one of NAMED lives.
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

from support import ROOT, TOOLS

BELOW = ("base", "yaml")
SWAPS = [(" && ", " || "), (" || ", " && "), (" <= ", " < "), (" < ", " <= "), (" >= ", " > ")]
SWAPS += [(" > ", " >= "), (" == ", " != "), (" != ", " == "), ("if (!", "if (")]
# Guards whose loss would cost users data, or hang their syncs.
NAMED = [
    ("passes/order/late_need_of_server.c", " && !shares_image(server, job)", ""),
    ("passes/order/webhook_not_ready.c", "if (webhook->has_ca_bundle)", "if (false)"),
    ("passes/protect/immutable_field.c", "if (secret->resource->is_kept)", "if (false)"),
    ("passes/protect/delete_need.c", "if (step_is(need, KIND_CRD))", "if (false)"),
    ("passes/order/pinned_need.c", "weight <= last", "weight < last"),
    ("passes/protect/patched_field.c", "if (!(write.events & ON_UPGRADE))", "if (false)"),
    (
        "passes/order/early_health.c",
        "step_is_before(user, to)",
        "sync_position_compare(user->place.at, to) <= 0",
    ),
    (
        "app/chart_source.c",
        "if (yaml_kind(object) ==",
        "if (!chart->values && yaml_kind(object) ==",
    ),
    ("app/sources.c", "path_of(source, names[i])", "path_of(source, names[1 - i])"),
    ("output/component_checks.c", "return !is_ambiguous ||", "return true ||"),
    ("output/component.c", "if (step->resource->is_task &&", "if (false &&"),
    ("output/json_patch.c", "outcome->change->op == CHANGE_INSIDE || !outcome", "!outcome"),
    ("wording/format.c", 'if (strchr("*?[', 'if (false && strchr("*?['),
    (
        "report/audit.c",
        "escape_markdown(out, str_of(result->error))",
        "buf_puts(out, result->error)",
    ),
    ("diff/applied.c", ' && !step_has_sync_option(before, "Prune=false")', ""),
    ("diff/pruned.c", 'plan_app(new->plan), "Prune=false"', 'plan_app(new->plan), "None=true"'),
]
NOT_CODE = re.compile(r'(?s)/\*.*?\*/|"(?:\\.|[^"\\])*"|\'(?:\\.|[^\'\\])\'|#include[^\n]*')
SUITES = ("test-findings", "test-unit", "test-behaviour", "test-helm", "test-sanitized")
BOUNDARIES = ("<", "<=", ">", ">=")


def all_mutants():
    for path in sorted(p for p in ROOT.glob("src/**/*.c") if p.parent.name not in BELOW):
        code = NOT_CODE.sub(lambda match: "_" * len(match[0]), path.read_text())
        for old, new in SWAPS:
            for match in re.finditer(re.escape(old), code):
                yield path.relative_to(ROOT), match.start(), old, new


def named_mutants():
    for name, old, new in NAMED:
        path = Path("src", name)
        yield path, (ROOT / path).read_text().index(old), old, new


def make(tree, *targets):
    """An endless loop counts as a failure."""
    command = ["timeout", "900", "make", "-C", tree, "CFLAGS=-O0", "ONLY=", f"TOOLS={TOOLS}"]
    done = subprocess.run(
        [*command, *targets], env=os.environ | {"FAILFAST": "1"}, capture_output=True
    )
    return not done.returncode


def place(path, at, *_):
    return f"{path}:{(ROOT / path).read_text().count(chr(10), 0, at) + 1}"


def dies(tree, path, at, old, new):
    text = (tree / path).read_text()
    (tree / path).write_text(text[:at] + new + text[at + len(old) :])
    if not make(tree):
        sys.exit(f"{path} does not build with {new!r} at byte {at}")
    # A boundary that is off by one often reads past an end, which only the sanitizers see.
    suites = SUITES if old.strip() in BOUNDARIES else SUITES[:-1]
    lives = all(make(tree, suite) for suite in suites)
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
        for mutants in (
            random.Random(os.environ.get("SEED", "1")).sample(list(all_mutants()), count),
            named_mutants(),
        )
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
