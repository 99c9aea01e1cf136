"""usage: run_detect.py FOLDER [PATTERN...]

Takes each render that has a task for installs or for upgrades only through an install and an
upgrade, with Helm and through hook2wave, and compares the tasks that ran.
"""

import contextlib
import signal
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from argocd import ArgoCD
from control_plane import ControlPlane
from gitops import Folder
from render import NAMESPACE, TASKS, Render, helm_note
from routes import Helm


def has_one_sided_task(render):
    events = [helm_note(r, "") for r in render.resources if r["kind"] in TASKS]
    return any(
        ("pre-install" in e) != ("pre-upgrade" in e)
        or ("post-install" in e) != ("post-upgrade" in e)
        for e in events
    )


def live(render, is_helm):
    hooks = [
        r["metadata"].get("name")
        for r in render.resources
        if r["kind"] in TASKS and helm_note(r, "")
    ]

    def name_in_chart(name):
        return name if name in hooks else next((h for h in hooks if name.startswith(h[:40])), None)

    with contextlib.ExitStack() as stack:
        if is_helm:
            route = Helm(ControlPlane(stack), NAMESPACE, "")
        else:
            route = Folder(ArgoCD(stack), NAMESPACE, "")
        render.prepare(route)
        steps = []
        for _ in ("install", "upgrade"):
            route.begin_step()
            result = route.sync([render.text])
            ends = "Succeeded" if result.phase == "Loops" else result.phase
            ran = [name_in_chart(e["object"]) for e in route.ask("events") if e["what"] == "run"]
            steps.append((ends, list(filter(None, ran)), result.message[:300]))
        return steps


def compare(helm, ours):
    if any(ends != "Succeeded" for ends, *_ in helm):
        return "Helm fails"
    if [step[:2] for step in helm] == [step[:2] for step in ours]:
        return "as Helm"
    same = [(e, sorted(ran)) for e, ran, _ in helm] == [(e, sorted(ran)) for e, ran, _ in ours]
    return "the same tasks in another order" if same else "differs"


def main(folder, *patterns):
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    verdicts = Counter()
    with ThreadPoolExecutor(2) as pool:
        for render in filter(has_one_sided_task, Render.read_all(Path(folder), patterns)):
            helm, ours = pool.map(live, [render] * 2, [True, False])
            verdict = compare(helm, ours)
            verdicts[verdict] += 1
            details = [] if verdict == "as Helm" else [f"Helm: {helm}", f"hook2wave: {ours}"]
            print(f"{render.name}: {verdict}", *details, sep="\n    ", flush=True)
    print(", ".join(f"{verdict}: {count}" for verdict, count in verdicts.items()))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
