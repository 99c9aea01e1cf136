"""usage: run_renders.py FOLDER [PATTERN...]

Takes each render through a first sync, a second sync, self-heal and deletion, under Argo CD alone
and through hook2wave with the Application that that writes, each on a new cluster. The second sync
changes a setting, adds a variable and has other generated values. It fails if hook2wave loses one.
FOLDER/waits.tsv may name, after a render's name, the Jobs that its workloads wait for.
"""

import contextlib
import json
import re
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import events
from application import CACHE_PAUSE
from argocd import ArgoCD
from gitops import Alone, Folder
from render import NAMESPACE, Render, helm_note, name_of
from support import notes
from versions import probes_of

COLUMNS = ["First sync", "Stays Synced", "Second sync", "Hook resources it deleted"]
COLUMNS += ["Changes arrive", "Generated values stay", "Self-heal", "Deletion"]
# Values that looked random would change what hook2wave makes of a placeholder Secret.
FIRST, AGAIN, LATER, SETTING = "one", "two", "three", "second"
GOOD = ("Succeeded", "yes", "restores", "Deleted")
# Deleting one of these takes others with it, or waits for them.
HOLDERS = ("CustomResourceDefinition/", "Namespace/", "PersistentVolume")
RENDERS_AT_ONCE = 2


class Life:
    def __init__(self, render, route):
        self.render, self.route = render, route

    def tell(self, text):
        print(f"{self.render.name}, {type(self.route).__name__}: {text}"[:900], file=sys.stderr)

    def step(self, action, *args):
        self.route.begin_step()
        result = action(*args)
        if result.phase not in (*GOOD, "Loops", "Idle"):
            self.tell(f"{result}: {result.message}")
        return result

    def sync(self, text):
        """Self-heal starts only after a sync that has succeeded."""
        result = self.step(self.route.sync, [text])
        return "Succeeded" if result.phase == "Loops" else result.phase

    def stays_synced(self):
        app = self.route.app
        if any(r["kind"] == "CustomResourceDefinition" for r in app.out_of_sync()):
            time.sleep(2 * CACHE_PAUSE)  # Argo CD's cache lags behind many new CRDs.
            self.step(self.route.refresh)
        if app.status().startswith("Synced") and not app.is_looping():
            return "yes"
        self.tell(f"{app.status()}: {', '.join(app.drifting_fields()) or app.message()}")
        return "no"

    def stored(self, resources):
        """Those with a probe that a sync applies and leaves in the cluster."""
        for resource in resources:
            events = helm_note(resource, "")
            if not probes_of(resource)[1] or (events and not re.search("install|upgrade", events)):
                continue
            namespace = resource["metadata"].get("namespace") or NAMESPACE
            text = self.route.kubectl(
                "get", name_of(resource), "-n", namespace, "--ignore-not-found", "-o=json"
            )
            if text:
                yield json.loads(text)

    def all_hold(self, resources, is_right, fault):
        wrong = [name_of(resource) for resource in resources if not is_right(resource)]
        if wrong and isinstance(self.route, Folder):
            self.tell(f"{fault}: {', '.join(wrong)}")
        return "no" if wrong else "yes" if resources else "-"

    def probes(self, resources):
        stored = list(self.stored(resources))
        # Each sync makes a hook anew, whatever the Application ignores.
        tracked = [r for r in stored if "argocd.argoproj.io/hook" not in notes(r)]
        return [
            self.all_hold(stored, lambda r: probes_of(r)[0] == SETTING, "the change is missing"),
            self.all_hold(tracked, lambda r: probes_of(r)[1] == FIRST, "the value is overwritten"),
        ]

    def heal(self):
        """Deletes one hook resource that should last, and says whether self-heal brings it back."""
        victims = sorted(name for name in self.render.lasting if not name.startswith(HOLDERS))
        self.route.begin_step()
        if not victims or not self.route.kubectl("delete", victims[0], "--ignore-not-found"):
            return "-"
        self.route.rest()
        is_back = self.route.kubectl("get", victims[0], "--ignore-not-found")
        return "restores" if is_back else "does not"

    def cells(self):
        text = self.render.version(FIRST)[0]
        later, resources = self.render.version(LATER, SETTING)
        if isinstance(self.route, Folder):
            self.route.write_application(text, self.render.version(AGAIN)[0])
        first = self.sync(text)
        if first != "Succeeded":
            return [first] + ["-"] * (len(COLUMNS) - 1)
        stays = self.stays_synced()
        self.route.ask("events")
        second = self.sync(later)
        record = events.classify(self.route.ask("events"))
        lost = {name for what, name in record if what in ("delete", "recreate")}
        lost &= self.render.lasting
        cells = [first, stays, second, len(lost), *self.probes(resources)]
        return [*cells, self.heal(), self.step(self.route.delete).phase]


def live(render, route_type):
    with contextlib.ExitStack() as stack:
        route = route_type(ArgoCD(stack), NAMESPACE, "")
        render.prepare(route)
        try:
            return Life(render, route).cells()
        except (RuntimeError, TimeoutError) as error:
            print(f"{render.name}: {error}", file=sys.stderr)
            return ["no result"] + ["-"] * (len(COLUMNS) - 1)


def total(cells):
    cells = [cell for cell in cells if cell != "-"]
    if cells and isinstance(cells[0], int):
        return f"{sum(cells)} in {sum(map(bool, cells))}"
    return f"{sum(cell in GOOD for cell in cells)} of {len(cells)}"


def print_row(name, cells):
    print("|", " | ".join([name, *cells]), "|", flush=True)


def main(folder, *patterns):
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    renders = Render.read_all(Path(folder), patterns)
    print("Each cell is Argo CD alone / through hook2wave.\n")
    print_row("Render", COLUMNS)
    print_row("---", ["---"] * len(COLUMNS))
    rows = []
    with ThreadPoolExecutor(2 * RENDERS_AT_ONCE) as pool:
        started = [[pool.submit(live, r, route) for route in (Alone, Folder)] for r in renders]
        for render, futures in zip(renders, started, strict=True):
            rows.append([future.result() for future in futures])
            print_row(render.name, [f"{a} / {b}" for a, b in zip(*rows[-1], strict=True)])
    sums = [[total(row[side][c] for row in rows) for side in (0, 1)] for c in range(len(COLUMNS))]
    print_row("**All**", [" / ".join(pair) for pair in sums])
    probes = [COLUMNS.index("Changes arrive"), COLUMNS.index("Generated values stay")]
    return int(any(ours[column] == "no" for _, ours in rows for column in probes))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
