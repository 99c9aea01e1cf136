"""Plays one scenario in one way."""

import itertools
import json

import yaml

import events
from backups import back_up
from gitops import Alone, Chart, Folder, Patches, Plugin, Wrapper
from routes import Helm, write_files
from scenario import PLAN_KEYS, action_of, agrees

# Each play replaces this word, so that plays can share a cluster.
PLACEHOLDER = "demo"
NAMESPACES = (f"ns{number:04}x" for number in itertools.count())
THROUGH = {"folder": Folder, "wrapper": Wrapper, "plugin": Plugin, "patches": Patches}


def listed(value):
    return value if isinstance(value, list) else [value]


def deletes_on_purpose(step):
    return "delete" in step or "delete" in step.get("kubectl", ())


class Play:
    def __init__(self, scenario, way, cluster):
        self.scenario, self.way, self.cluster = scenario, way, cluster
        self.namespace = next(NAMESPACES)
        self.files = {n: t.replace(PLACEHOLDER, self.namespace) for n, t in scenario.files.items()}
        self.spec = yaml.safe_load(self.files["scenario.yaml"])
        self.place = cluster, self.namespace, self.namespace
        self.outcomes, self.reasons, self.findings = [], [], []
        self.synced, self.predictions = "", []

    def choose_route(self):
        if self.way.route == "helm":
            return Helm(*self.place)
        application = self.spec.get("application", {})
        if self.way.mode == "server-side":
            application.setdefault("syncOptions", []).append("ServerSideApply=true")
        if self.way.route == "alone":
            is_chart = self.scenario.through[0] != "folder"
            return (Chart if is_chart else Alone)(*self.place, application=application)
        config = self.spec.get("config", {})
        if not self.way.is_corrected:
            config["ignore"] = [*config.get("ignore", []), {"finding": self.spec["proves"]}]
        options = {"application": application, "config": config, "args": self.spec.get("args", [])}
        return THROUGH[self.way.route](*self.place, **options)

    def sync(self, step):
        action = action_of(step)
        texts = [self.files[name] for name in listed(step[action])]
        if isinstance(self.route, Folder):
            self.route.args = step.get("args", self.route.args)
            self.findings += [f for text in texts for f in self.route.findings(text)]
            if "recorded" in step:
                self.route.record(self.files[step["recorded"]])
        options = {key: step[key] for key in ("retries", "prune") if key in step}
        return getattr(self.route, action.replace("-", "_"))(texts, **options)

    def paste(self, finding, version):
        """Runs the commands that `check` prints, as a user would."""
        findings = self.route.findings(self.files[version])
        for remedy in (f["remedy"] for f in findings if f["id"] == finding):
            self.route.call("/bin/sh", "-ec", remedy)

    def change_hook2wave(self, action, value):
        """What only a user of hook2wave does."""
        if action == "paste":
            self.paste(*value.split())
        elif action == "application":
            self.route.write_application(*(self.files[name] for name in value))
        elif action == "parameters":
            self.route.set_parameters(value)
        elif action == "lose-wrapper":
            self.cluster.repo_server.restart(has_wrapper=False)
        elif action == "upgrade-hook2wave":
            self.route.record(None)
        if action in ("application", "parameters") and self.route.app.body:
            self.route.apply()
        if action in ("lose-wrapper", "upgrade-hook2wave"):
            self.route.app.refresh("hard")

    def act(self, step):
        action = action_of(step)
        value = step[action]
        if action in ("sync", "auto-sync"):
            return self.sync(step)
        if action == "helm-install":
            return Helm(*self.place).sync([self.files[value]])
        if action in ("refresh", "terminate", "delete"):
            return getattr(self.route, action, self.route.rest)()
        if action == "kubectl":
            self.route.kubectl(*value)
        elif action == "back-up":
            back_up(self.route, value)
        elif isinstance(self.route, Folder):
            if step.get("anew"):
                self.route.manifest["spec"]["ignoreDifferences"] = []
            self.change_hook2wave(action, value)
        return self.route.rest()

    def show(self, question):
        """A "Kind/name", a "Kind/name JSONPATH", or "log TEXT"."""
        name, _, path = question.partition(" ")
        if name == "log":
            lines = self.cluster.repo_server.log_lines()
            is_there = any(self.namespace in line and path in line for line in lines)
            return f"log {'has' if is_there else 'lacks'} {path}"
        output = f"jsonpath={{{path or '.metadata.name'}}}"
        answer = self.route.kubectl("get", name, "--ignore-not-found", "--output", output)
        return f"{name} has {answer or 'none'}" if path else f"{name} {'is' if answer else 'gone'}"

    def check_diff(self, step, result, words):
        """`diff` speaks of a whole sync of one source that directly follows another."""
        is_disturbed = step.keys() & {"fails", "prune", "args", "recorded"}
        is_plain = isinstance(step.get("sync"), str) and not is_disturbed
        is_plain = is_plain and result.phase == "Succeeded"
        if is_plain and self.way.route == "folder" and self.synced is not None:
            seen = {word for word in words if word.startswith(("run ", "delete "))}
            predicted = self.route.predict(self.synced, self.files[step["sync"]])
            self.predictions.append((predicted, seen))
        self.synced = self.files[step["sync"]] if is_plain else None

    def take(self, step):
        plan = {key: value for key, value in {**self.spec, **step}.items() if key in PLAN_KEYS}
        plan |= {"fails": step.get("fails"), "folder": str(self.route.folder)}
        self.route.ask("plan", plan=plan)
        self.route.begin_step()
        result = self.act(step)
        record = self.route.ask("events")
        words = events.describe(record, self.spec.get("watch", ()), not deletes_on_purpose(step))
        self.check_diff(step, result, words)
        words += [str(result), *map(self.show, step.get("show", ()))]
        self.outcomes.append(", ".join(words).replace(self.namespace, PLACEHOLDER))
        self.reasons.append(" ".join(result.message.split()))

    def run(self):
        self.route = self.choose_route()
        for namespace in [self.namespace, *self.spec.get("namespaces", ())]:
            self.cluster.add_namespace(namespace, self.spec.get("labels"))
        write_files(self.route.folder, self.files)
        if self.way.route == "patches":
            self.cluster.repo_server.restart(has_wrapper=False)
        try:
            for step in self.spec["steps"]:
                self.take(step)
        finally:
            self.route.end()
            if not self.cluster.repo_server.has_wrapper:
                self.cluster.repo_server.restart(has_wrapper=True)
        return self

    def first_goes_wrong_by_time_out(self, expected):
        """The wait for a sync, or for health, ends once nothing has moved for some seconds."""
        for got, wanted in zip(self.outcomes, expected, strict=True):
            if not agrees(got, wanted):
                ran, hangs, _ = got.partition("Hangs")
                if hangs:
                    return "Hangs" not in wanted and wanted.startswith(ran)
                return agrees(got.replace(" Progressing", " Healthy"), wanted)
        return False

    def differences(self, expected):
        for number, (got, wanted) in enumerate(zip(self.outcomes, expected, strict=True)):
            step, reason = self.spec["steps"][number], self.reasons[number]
            said = listed(step.get("says", {}).get(self.way.route, []))
            if not agrees(got, wanted) or not all(text in reason for text in said):
                action = action_of(step)
                yield f"{self.way}: step {number + 1}, {action} {json.dumps(step[action])}"
                yield f"  expected: {wanted}" + (f", saying {said}" if said else "")
                yield f"  got:      {got}"
                if reason:
                    yield f"  because:  {reason[:600]}"
