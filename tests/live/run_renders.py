"""usage: run_renders.py FOLDER [PATTERN...]

Takes each render through a first sync, a second sync, self-heal and deletion, under Argo CD alone
and through hook2wave, each on a new cluster. FOLDER/waits.tsv may name, after a render's name, the
tasks that its workloads wait for.
"""

import contextlib
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import events
from control_plane import ControlPlane
from render import NAMESPACE, Render
from routes import Alone, Rewritten

COLUMNS = ["First sync", "Second sync", "Lasting objects it deleted", "Self-heal", "Deletion"]
# Deleting one of these takes others with it, or waits for them.
HOLDERS = ("CustomResourceDefinition/", "Namespace/", "PersistentVolume")


def heal(route, render):
    """Deletes one lasting hook, and says whether self-heal brings it back."""
    victims = sorted(name for name in render.lasting if not name.startswith(HOLDERS))
    if not victims or not route.kubectl("delete", victims[0], "--ignore-not-found"):
        return "-"
    route.self_heal()
    return "restores" if route.kubectl("get", victims[0], "--ignore-not-found") else "does not"


def live(render, route_type):
    def step(result):
        if result[0] != "Succeeded":
            print(f"{render.name}, {route_type.__name__}: {result}"[:500], file=sys.stderr)
        return result[0]

    with contextlib.ExitStack() as stack:
        route = route_type(ControlPlane(stack), NAMESPACE, "")
        render.prepare(route)
        first = step(route.sync(render.text))
        if first != "Succeeded":
            return [first, "-", "-", "-", "-"]
        route.ask("events")
        second = step(route.sync(render.text))
        record = events.classify(route.ask("events"))
        lost = {name for what, name in record if what in ("delete", "recreate")} & render.lasting
        return [first, second, len(lost), heal(route, render), step(route.delete())]


def total(cells):
    cells = [cell for cell in cells if cell != "-"]
    if cells and isinstance(cells[0], int):
        return f"{sum(cells)} in {sum(map(bool, cells))}"
    return f"{sum(cell in ('Succeeded', 'restores') for cell in cells)} of {len(cells)}"


def print_row(name, cells):
    print("|", " | ".join([name, *cells]), "|", flush=True)


def main(folder, *patterns):
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    renders = Render.read_all(Path(folder), patterns)
    print("Each cell is Argo CD alone / through hook2wave.\n")
    print_row("Render", COLUMNS)
    print_row("---", ["---"] * len(COLUMNS))
    rows = []
    with ThreadPoolExecutor(2) as pool:
        for render in renders:
            rows.append(list(pool.map(live, [render] * 2, [Alone, Rewritten])))
            print_row(render.name, [f"{a} / {b}" for a, b in zip(*rows[-1], strict=True)])
    sums = [[total(row[side][c] for row in rows) for side in (0, 1)] for c in range(len(COLUMNS))]
    print_row("**All**", [" / ".join(pair) for pair in sums])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
