"""How time and memory grow with the input, and how soon input past a limit is refused."""

import sys
import tempfile
from pathlib import Path

import shapes
from measuring import measure

from past_limits import PAST_LIMITS, capped

# What grows, its input and config, the smaller size, and the arguments.
GROWTH = [
    ("resources", shapes.release, None, 10000, []),
    ("resources, --stream", shapes.release, None, 10000, ["--stream"]),
    ("resources, explain", shapes.release, None, 10000, ["explain"]),
    ("resources, check", shapes.release, None, 10000, ["check", "-o", "json"]),
    ("keys", shapes.keys, None, 20000, []),
    ("numbers to quote", shapes.numbers_to_quote, None, 20000, []),
    ("repairs", shapes.repairs, None, 20000, []),
    ("items of a List", shapes.list_items, None, 5000, []),
    ("aliases of one anchor", shapes.shared_annotations, None, 1000, []),
    ("items of two Lists", shapes.secrets, None, 2000, ["check", "--second-render", "other.yaml"]),
    ("resources, diff", shapes.secrets, None, 5000, ["diff", "other.yaml", "-"]),
    ("resources, detect", shapes.release, None, 10000, ["--operation=detect", "--release=a"]),
    ("held Jobs, detect", shapes.install_hooks, None, 1000, ["--operation=detect", "--release=a"]),
    ("resources, application", shapes.install_secrets, None, 5000, ["application", "app.yaml"]),
    ("wildcard rules", shapes.secrets, shapes.wildcard_rules, 500, ["-q"]),
    ("twins", shapes.twins, None, 5000, []),
    ("hooks", shapes.hooks, None, 5000, []),
    ("bindings and Jobs", shapes.bindings, None, 5000, []),
    ("rules and resources", shapes.secrets, shapes.rules, 5000, []),
    ("rules with before", shapes.both_sides, shapes.before_rules, 1000, ["-q"]),
    ("broad rules", shapes.secrets, shapes.broad_rules, 1000, ["-q"]),
    ("application, again", shapes.install_secrets, None, 3000, ["application", "ignoring.yaml"]),
    (
        "resources, patches",
        shapes.hooks,
        None,
        2000,
        ["patches", "-q", "--output-dir", "component"],
    ),
]


def best_run(path, text, args, **options):
    path.write_text(text)
    return min(measure(["hook2wave", *args], path, **options) for _ in range(3))


def print_growth(name, size, small, large):
    if max(small.status, large.status) > 1:
        sys.exit(f"{name}: refused")
    times = f"{small.seconds * 1000:>8.0f}{large.seconds * 1000:>8.0f}"
    memory = f"{small.megabytes:>8.1f}{large.megabytes:>7.1f}"
    print(f"{name:<22}{size:>7}{times}{large.seconds / small.seconds:>7.1f}{memory}", flush=True)


def growth(path):
    print(f"{'ten times the':<22}{'from':>7}{'ms':>16}{'ratio':>7}{'peak MB':>15}")
    path.with_name("app.yaml").write_text(shapes.APPLICATION)
    for name, shape, config, size, args in GROWTH:
        runs = []
        for count in (size, 10 * size):
            path.with_name(".hook2wave.yaml").write_text(config(count) if config else "")
            if "other.yaml" in args:
                path.with_name("other.yaml").write_text(shapes.two_lists(count))
            if "ignoring.yaml" in args:
                best_run(
                    path,
                    shape(count),
                    ["application", "app.yaml", "--output-file", "ignoring.yaml"],
                )
            runs.append(best_run(path, shape(count), args))
        print_growth(name, size, *runs)


def fleet(path):
    """Each release has 200 resources."""
    commands = (["check", "--each", *[path.name] * count] for count in (20, 200))
    print_growth(
        "releases, --each", 20, *(best_run(path, shapes.release(200), c) for c in commands)
    )


def fleet_with_rules(path):
    """Optional rules, or each release would get a warning for each that it does not match."""
    runs = []
    for count in (100, 1000):
        path.with_name(".hook2wave.yaml").write_text(shapes.rules(count * 5, optional=True))
        runs.append(
            best_run(path, shapes.secrets(5), ["check", "-q", "--each", *[path.name] * count])
        )
    print_growth("--each, and rules", 100, *runs)


def audit(path):
    """Each app is a folder of 200 resources."""
    path.with_name("app").mkdir()
    path.with_name("app").joinpath("all.yaml").write_text(shapes.release(200))
    inputs = (shapes.applications(count, "app") for count in (20, 200))
    print_growth(
        "apps, audit", 20, *(best_run(path, text, ["audit", "--repo", "."]) for text in inputs)
    )


def refusals(path):
    print(f"\n{'past the limit of':<22}{'ms':>7}{'peak MB':>9}")
    for limit, make in PAST_LIMITS:
        run = best_run(path, make(), [], **capped(512))
        if run.status != 2:
            sys.exit(f"{limit}: exit {run.status}")
        print(f"{limit:<22}{run.seconds * 1000:>7.0f}{run.megabytes:>9.1f}")


for part in (growth, fleet, fleet_with_rules, audit, refusals):
    with tempfile.TemporaryDirectory() as folder:
        part(Path(folder, "input.yaml"))
