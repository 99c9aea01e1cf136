"""What a sync will do with a release, as the real output and each report tell it."""

import json

from releases import HOOK, WAVE
from support import load, notes

PHASES = {
    "PreSync": ("pre-install", "pre-upgrade"),
    "Sync": (),
    "PostSync": ("post-install", "post-upgrade"),
}


def name_of(row):
    return f"{row['kind']}/{row['name']}"


def as_argo_cd_reads(text):
    """By name: whether it is a hook, its first phase and its wave."""
    placed = {}
    for resource in load(text):
        own = notes(resource)
        events = own.get(HOOK, own.get("helm.sh/hook"))
        words = set((events or "Sync").split(","))
        phases = [phase for phase, of_helm in PHASES.items() if words & {phase, *of_helm}]
        if phases:
            wave = int(own.get(WAVE, own.get("helm.sh/hook-weight", 0)))
            name = name_of(resource | resource["metadata"])
            placed[name] = (events is not None, phases[0], wave)
    return placed


def as_explained(report):
    """The same, from `explain -o json`."""
    rows = json.loads(report)["resources"]
    return {name_of(r): (r["hook"], r["phase"], r["wave"]) for r in rows if r["phase"]}
