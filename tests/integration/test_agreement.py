"""Seeded: on each route, every report tells what the real output is, or that there is none."""

import json
import random
from collections import Counter

from agreement import as_argo_cd_reads, as_explained, name_of
from checkout import Checkout, source, through_wrapper
from generated import Generated
from releases import PRE, rule, thing
from support import PROGRAM, dump

SEEDS = range(120)
ROUTES = ["alone", "wrapper", "plugin", "folder"]
PLUGIN_NAMES = {"inlineConfig": "inline-config", "ignoredKeys": "ignored-keys"}
CONFIGS = [
    rule({"kind": "Gone"}, wave=1),
    rule({"kind": "Secret"}, wave=5000),
    rule({"kind": "Role"}, hooks="keep", optional=True),
    {"strict": True},
    {"operation": "detect"},
]
IGNORES_THE_KEY = {
    "ignoreDifferences": [{"kind": "Secret", "jsonPointers": ["/data/k", "/stringData/k"]}],
    "syncPolicy": {"syncOptions": ["RespectIgnoreDifferences=true"]},
}


class App:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.route = ROUTES[seed % len(ROUTES)]
        self.release = Generated(seed).without_copies()
        self.parameters, self.spec = {}, IGNORES_THE_KEY if self.chance(0.5) else {}
        if self.chance(0.4):
            self.release.append(thing("Secret", "key", PRE, stringData={"k": "RANDOM"}))
        self.maybe(0.3, "ignoredKeys", "key/k")
        self.maybe(0.2, "strict", "true")
        self.maybe(0.4, "operation", self.random.choice(["install", "upgrade", "detect"]))
        self.maybe(0.5, "inlineConfig", json.dumps(self.random.choice(CONFIGS)))
        self.has_second_source = self.route != "folder" and self.chance(0.3)

    def chance(self, share):
        return self.random.random() < share

    def maybe(self, share, name, value):
        if self.chance(share):
            self.parameters[name] = value

    def source(self):
        if self.route == "plugin":
            return source(plugin={"name": "hook2wave", "parameters": self.plugin_parameters()})
        return through_wrapper(**self.parameters) if self.route == "wrapper" else source()

    def plugin_parameters(self):
        return [{"name": PLUGIN_NAMES.get(k, k), "string": v} for k, v in self.parameters.items()]


class Agreement(Checkout):
    OTHER_SOURCE = dump([thing("ConfigMap", "other", PRE, 3)])

    def real_output(self, app):
        """What Argo CD gets of the chart, or None if its render fails."""
        chart = self.folder / "repo/chart"
        if app.route == "alone":
            return (chart / "install").read_text()
        if app.route == "folder":
            done = self.on_app(status=None)
        elif app.route == "wrapper":
            given = {"enabled": "true", **app.parameters}
            sets = [f"--set=hook2wave.{name}={value}" for name, value in given.items()]
            command = ["helm", "template", ".", "--name-template=shop", "-n", "demo", *sets]
            done = self.call(PROGRAM, *command, cwd=chart, status=None)
        else:
            env = {"ARGOCD_APP_NAME": "shop", "ARGOCD_APP_NAMESPACE": "demo"}
            env["ARGOCD_APP_PARAMETERS"] = json.dumps(app.plugin_parameters())
            done = self.call(PROGRAM, "cmp", "generate", cwd=chart, env=env, status=None)
        self.assertEqual(bool(done.stdout), not done.returncode, done.stderr)
        return done.stdout or None

    def audited(self):
        done = self.hook2wave("", "audit", "--repo=repo", "app.yaml", "-o", "json", status=None)
        (row,) = json.loads(done.stdout)["applications"]
        return row

    def check_app(self, app):
        self.chart(app.release)
        self.write("repo/other/all.yaml", self.OTHER_SOURCE)
        self.deploy(app.source(), *[source("other")] * app.has_second_source, **app.spec)
        output = self.real_output(app)
        is_refused, is_committed = output is None, app.route == "folder"

        # A folder's Application does not opt in, so the reports are asked for the rewrite.
        rewritten = ["--engine", "argocd"] * is_committed
        explained = self.on_app("explain", "-o", "json", *rewritten, status=None)
        checked = self.on_app("check", "-o", "json", *rewritten, status=None)
        changes = self.on_app(
            "diff", "/dev/null", "-o", "json", *["--as-is"] * is_committed, status=None
        )
        reports = [json.loads(explained.stdout), json.loads(checked.stdout)]
        if not is_committed:
            reports.append(self.audited())
            self.assertEqual(explained.returncode, is_refused)
            self.assertEqual(reports[2]["findings"], reports[1]["findings"])
        self.assertEqual(
            [bool(report["refusal"]) for report in reports], [is_refused] * len(reports)
        )
        self.assertEqual("stopped by" in changes.stderr, is_refused)
        if is_refused:
            self.assertTrue(checked.returncode and changes.returncode)
            self.assertTrue(is_committed or reports[2]["verdict"] == "broken")
            return "refused"

        placed = as_argo_cd_reads(output + self.OTHER_SOURCE * app.has_second_source)
        self.assertEqual(as_explained(explained.stdout), placed)
        for change in json.loads(changes.stdout)["changes"]:
            is_hook, *when = placed.pop(name_of(change))
            self.assertEqual([change["phase"], change["wave"]], when, change)
            self.assertEqual(change["action"] == "run", is_hook and change["kind"] == "Job")
        # `diff` leaves out what detect adds, and the Jobs that it skips.
        self.assertTrue(not placed or "hook2wave/role" in output, placed)
        return "rendered"

    def test_generated_apps(self):
        seen = Counter()
        for seed in SEEDS:
            with self.subTest(seed=seed):
                app = App(seed)
                seen[app.route, self.check_app(app)] += 1
        for route in ROUTES:
            self.assertGreater(seen[route, "rendered"], 5, seen)
            self.assertEqual(seen[route, "refused"] > 2, route != "alone", seen)
