"""Reads a scenario, and says what each way of playing it should give.

docs/development.md describes the format.
"""

import itertools
import re
from dataclasses import dataclass
from fnmatch import fnmatchcase

import yaml

MODES = ("client-side", "server-side", "label")
REFERENCES = ("helm", "alone")
PLAN_KEYS = {"awaited", "needs", "does", "unready", "operators"}
SCENARIO_KEYS = PLAN_KEYS | {"about", "steps", "through", "helm", "modes", "config", "args"}
SCENARIO_KEYS |= {"application", "watch", "kinds", "namespaces", "labels"}
SCENARIO_KEYS |= {"proves", "expected-failure", "limit", "race"}
ACTIONS = {"sync", "auto-sync", "refresh", "terminate", "delete", "kubectl", "helm-install"}
ACTIONS |= {"paste", "application", "back-up", "lose-wrapper", "upgrade-hook2wave", "parameters"}
OUTCOME_KEYS = {"expect", "instead", *REFERENCES}
STEP_KEYS = ACTIONS | OUTCOME_KEYS | {"fails", "retries", "prune", "show", "unready", "args"}
STEP_KEYS |= {"says", "recorded", "anew", *MODES}
PHRASE = re.compile(r"(?:^|(?<=, )|(?<= or )).*?(?=, | or |$)")
PHASE = re.compile(r"(Succeeded|Failed|Error|Hangs|Idle|Loops)(?: \S+ \S+)?")


def agrees(outcome, expected):
    """Each phrase of `expected` is a glob. Where Argo CD has a race, " or " parts its results."""
    if " or " in expected:
        return any(agrees(outcome, one) for one in expected.split(" or "))
    pairs = itertools.zip_longest(outcome.split(", "), expected.split(", "), fillvalue="")
    return all(fnmatchcase(phrase, glob) for phrase, glob in pairs)


def action_of(step):
    (action,) = step.keys() & ACTIONS
    return action


def with_status(phrase, has_app):
    """A phase without a status means Synced and Healthy. Without an app there is neither."""
    match = PHASE.fullmatch(phrase)
    if not match:
        return phrase
    if not has_app:
        return match[1]
    return f"{phrase} Synced Healthy" if phrase == match[1] else phrase


@dataclass(frozen=True)
class Way:
    """`route` is helm, alone, or one of a scenario's `through`."""

    route: str
    mode: str = MODES[0]
    is_corrected: bool = True

    def __str__(self):
        return f"{self.route}, {self.mode}" + ("" if self.is_corrected else ", uncorrected")


class Scenario:
    def __init__(self, name, files):
        """`files` holds the text of scenario.yaml and of the release's versions."""
        self.name, self.files = name, files
        self.spec = yaml.safe_load(files["scenario.yaml"])
        self.steps = self.spec["steps"]
        self.modes = self.spec.get("modes", MODES)
        self.through = self.spec.get("through", ["folder"])
        unknown = self.spec.keys() - SCENARIO_KEYS
        unknown |= {key for step in self.steps for key in step} - STEP_KEYS
        unknown |= {key for s in self.steps for m in MODES for key in s.get(m, ())} - OUTCOME_KEYS
        if unknown:
            raise ValueError(f"{name}: unknown keys {unknown}")

    @classmethod
    def read(cls, folder):
        return cls(folder.name, {path.name: path.read_text() for path in folder.iterdir()})

    def needs_repo_server_alone(self, way):
        changes_wrapper = any(step.keys() & {"lose-wrapper", "recorded"} for step in self.steps)
        return way.route == "patches" or (way.route == "wrapper" and changes_wrapper)

    def ways(self, mode, with_references):
        """Helm, and the play without the correction, are for the first mode only."""
        ways, is_first = [Way(route, mode) for route in self.through], mode == self.modes[0]
        if with_references:
            ways.append(Way("alone", mode))
        if with_references and is_first and self.spec.get("helm", True):
            ways.append(Way("helm", mode))
        if is_first and "proves" in self.spec:
            ways.append(Way(self.through[0], mode, is_corrected=False))
        return ways

    def expected(self, way, key=None):
        """By step. `key` is the outcome that takes the place of `expect`, where a step has it."""
        outcomes, has_app = [], False
        for step in self.steps:
            has_app |= way.route != "helm" and action_of(step) in ("sync", "auto-sync")
            step = step | step.get(way.mode, {})
            outcome = step.get(key or way.route) or step.get("expect", "Idle")
            outcomes.append(PHRASE.sub(lambda m, app=has_app: with_status(m[0], app), outcome))
        return outcomes
