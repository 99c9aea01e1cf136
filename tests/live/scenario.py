"""Plays one scenario by one route. docs/development.md describes the format."""

import itertools
import json
from fnmatch import fnmatchcase

import yaml

import events
from routes import Alone, Helm, Rewritten

# Each run replaces this word, so that runs can share a cluster.
PLACEHOLDER = "demo"
NAMESPACES = (f"ns{number:04}x" for number in itertools.count())
PLAN_KEYS = {"awaited", "needs", "does", "unready", "operators"}
SCENARIO_KEYS = {"about", "steps", "routes", "config", "args", "application", "watch", "kinds"}
SCENARIO_KEYS |= {"namespaces", "labels", "proves", "expected-failure", "limit"} | PLAN_KEYS
ACTIONS = {
    "sync",
    "auto-sync",
    "self-heal",
    "delete",
    "kubectl",
    "helm-install",
    "paste",
    "application",
}
STEP_KEYS = ACTIONS | {"expect", "alone", "helm", "fails", "retries", "prune", "show", "unready"}
STEP_KEYS |= {"args"}


def agrees(outcome, expected):
    """Each phrase of `expected` is a glob."""
    pairs = itertools.zip_longest(outcome.split(", "), expected.split(", "), fillvalue="")
    return all(fnmatchcase(phrase, glob) for phrase, glob in pairs)


class Scenario:
    def __init__(self, name, files):
        """`files` holds the text of scenario.yaml and of the release's versions."""
        self.name, self.files = name, files
        self.spec = yaml.safe_load(files["scenario.yaml"])
        unknown = self.spec.keys() - SCENARIO_KEYS
        unknown |= {key for step in self.spec["steps"] for key in step} - STEP_KEYS
        if unknown:
            raise ValueError(f"{name}: unknown keys {unknown}")

    @classmethod
    def read(cls, folder):
        return cls(folder.name, {path.name: path.read_text() for path in folder.iterdir()})

    def routes(self):
        """`uncorrected` is hook2wave without the correction that the scenario proves."""
        references = self.spec.get("routes", ["helm", "alone"])
        return ["hook2wave", *references, *(["uncorrected"] if "proves" in self.spec else [])]

    def expected(self, route):
        return [step.get(route, step.get("expect", "")) for step in self.spec["steps"]]


class Play:
    def __init__(self, scenario, cluster, route, namespace):
        self.namespace, self.cluster = namespace, cluster
        self.files = {n: t.replace(PLACEHOLDER, namespace) for n, t in scenario.files.items()}
        self.spec = yaml.safe_load(self.files["scenario.yaml"])
        self.place = cluster, namespace, namespace
        self.route = self.choose(route)
        self.outcomes, self.reasons, self.findings = [], [], []
        self.synced, self.predictions = "", []

    def choose(self, route):
        if route == "helm":
            return Helm(*self.place)
        application = self.spec.get("application")
        if route == "alone":
            return Alone(*self.place, application=application)
        config = self.spec.get("config", {})
        if route == "uncorrected":
            config["ignore"] = [*config.get("ignore", []), {"finding": self.spec["proves"]}]
        args = self.spec.get("args", [])
        return Rewritten(*self.place, application=application, config=config, args=args)

    def paste(self, finding, version):
        """Runs the commands that `check` prints, as a user would."""
        findings = self.route.findings(self.files[version])
        for remedy in (f["remedy"] for f in findings if f["id"] == finding):
            self.route.call("/bin/sh", "-ec", remedy)
        return None, ""

    def act(self, action, value, step):
        options = {key: step[key] for key in ("retries", "prune") if key in step}
        if action == "kubectl":
            self.route.kubectl(*value)
            return None, ""
        if action == "paste":
            return self.paste(*value.split())
        if action == "application":
            if isinstance(self.route, Rewritten):
                self.route.write_application(self.files[value[0]], value[1])
            return None, ""
        if "args" in step and isinstance(self.route, Rewritten):
            self.route.args = step["args"]
        if action == "helm-install":
            return Helm(*self.place).sync(self.files[value])
        if action in ("sync", "auto-sync"):
            if isinstance(self.route, Rewritten):
                self.findings += self.route.findings(self.files[value])
            return getattr(self.route, action.replace("-", "_"))(self.files[value], **options)
        return getattr(self.route, action.replace("-", "_"))()

    def show(self, question):
        """ "status", "Kind/name", or "Kind/name JSONPATH"."""
        if question == "status":
            if isinstance(self.route, Helm):
                return []
            status = self.route.operate("status")
            return ["OutOfSync" if status["outOfSync"] else "Synced", status["health"]]
        name, _, path = question.partition(" ")
        output = f"jsonpath={{{path or '.metadata.name'}}}"
        answer = self.route.kubectl("get", name, "--ignore-not-found", "--output", output)
        return [
            f"{name} has {answer or 'none'}" if path else f"{name} {'is' if answer else 'gone'}"
        ]

    def check_diff(self, step, ends, words):
        """`diff` speaks of a whole sync that follows another, with nothing in between."""
        is_plain = (
            not step.keys() & {"fails", "prune", "args"} and "sync" in step and ends == "Succeeded"
        )
        if is_plain and isinstance(self.route, Rewritten) and self.synced is not None:
            seen = {word for word in words if word.startswith(("run ", "delete "))}
            self.predictions.append(
                (self.route.predict(self.synced, self.files[step["sync"]]), seen)
            )
        self.synced = self.files[step["sync"]] if is_plain else None

    def take(self, step):
        (action,) = step.keys() & ACTIONS
        plan = {key: value for key, value in {**self.spec, **step}.items() if key in PLAN_KEYS}
        self.route.ask(
            "plan", plan={**plan, "fails": step.get("fails"), "folder": str(self.route.folder)}
        )
        ends, reason = self.act(action, step[action], step)
        record = self.route.ask("events")
        words = events.describe(record, self.spec.get("watch", ()), action != "delete")
        self.check_diff(step, ends, words)
        words = [*words, ends] if ends else []
        words += [word for question in step.get("show", ()) for word in self.show(question)]
        self.outcomes.append(", ".join(words).replace(self.namespace, PLACEHOLDER))
        self.reasons.append(" ".join(reason.split()))

    def run(self):
        for namespace in [self.namespace, *self.spec.get("namespaces", ())]:
            self.cluster.add_namespace(namespace, self.spec.get("labels"))
        for name, text in self.files.items():
            (self.route.folder / name).write_text(text)
        for kind in self.spec.get("kinds", ()):
            self.cluster.add_kind(*kind.rsplit("/", 1))
        try:
            for step in self.spec["steps"]:
                self.take(step)
        finally:
            self.route.ask("end")
        return self

    def differences(self, expected):
        for number, (got, wanted) in enumerate(zip(self.outcomes, expected, strict=True)):
            if not agrees(got, wanted):
                step = self.spec["steps"][number]
                (action,) = step.keys() & ACTIONS
                yield f"step {number + 1}, {action} {json.dumps(step[action])}"
                yield f"  expected: {wanted}"
                yield f"  got:      {got}"
                if self.reasons[number]:
                    yield f"  because:  {self.reasons[number][:600]}"


def start(pool, cluster, scenario):
    """A future Play for each of its routes."""
    plays = {r: Play(scenario, cluster, r, next(NAMESPACES)) for r in scenario.routes()}
    return {route: pool.submit(play.run) for route, play in plays.items()}
