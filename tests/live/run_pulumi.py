"""usage: run_pulumi.py [FOLDER [PATTERN...]]

Takes each render through `pulumi up`, a second `up` that must change nothing, and `destroy`, and
compares the tasks that ran with those of `helm install`. Without a folder it takes the small
release in tests/pulumi, whose Job is also changed, and must then run again.
"""

import contextlib
import signal
import sys
from pathlib import Path

from application import Result
from control_plane import ControlPlane
from pulumi_route import Pulumi
from render import NAMESPACE, Render
from routes import Helm
from support import ROOT

OWN = ROOT / "tests/pulumi"


def tasks(route):
    return [event["object"] for event in route.ask("events") if event["what"] == "run"]


def start(stack, route_type, render):
    # Pulumi waits for a Service's endpoints, and a token Secret's data.
    route = route_type(ControlPlane(stack, ["endpoint", "serviceaccount-token"]), NAMESPACE, "")
    render.prepare(route)
    return route


def checks(render, is_own):
    """Yields (what, got, expected)."""
    done = Result("Succeeded")
    with contextlib.ExitStack() as stack:
        helm = start(stack, Helm, render)
        yield "helm install", helm.sync([render.text]), done
        in_helm_s_order = tasks(helm)
    with contextlib.ExitStack() as stack:
        pulumi = start(stack, Pulumi, render)
        yield "up", pulumi.sync(render.text), done
        yield "its tasks", tasks(pulumi), in_helm_s_order
        yield "a second up", pulumi.sync(render.text, "--expect-no-changes"), done
        if is_own:
            yield (
                "up after a change",
                pulumi.sync(render.text.replace("migrate:1", "migrate:2")),
                done,
            )
            yield "its tasks", tasks(pulumi), ["migrate"]
        yield "destroy", pulumi.delete(), done


def main(folder=OWN, *patterns):
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    renders, failed = Render.read_all(Path(folder), patterns), 0
    for render in renders:
        faults = [
            f"{what}: {got}, not {expected}"
            for what, got, expected in checks(render, folder == OWN)
            if got != expected
        ]
        failed += bool(faults)
        print(
            f"{'failed' if faults else 'passed'}: {render.name}", *faults, sep="\n    ", flush=True
        )
    print(f"{len(renders) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
