"""What the wrapper and the plugin learn by a further render. A script stands in for Helm."""

import json
import sys

import yaml

from releases import PRE, application, secret, thing
from support import PROGRAM, Test, dump

HELM = f"""#!{sys.executable}
import pathlib, secrets, sys
with open("../calls", "a") as calls:
    print(sys.stdin.read().strip() if "-" in sys.argv else "", file=calls)
text = pathlib.Path("upgrade" if "--is-upgrade" in sys.argv else "install").read_text()
print(text.replace("RANDOM", secrets.token_hex(16)))
"""
GENERATED = thing("Secret", "x", "pre-install", stringData={"k": "RANDOM", "level": "info"})


class Routes(Test):
    def setUp(self):
        super().setUp()
        self.env["HOOK2WAVE_HELM"] = str(self.write("helm", HELM))
        self.env["ARGOCD_APP_NAME"] = "shop"
        (self.folder / "helm").chmod(0o755)
        self.chart = self.write("chart/Chart.yaml", "name: chart").parent

    def wrapper(self, parameters, *args, **options):
        sets = [f"--set=hook2wave.{key}={value}" for key, value in parameters.items()]
        command = [PROGRAM, "helm", "template", "shop", ".", "--set=hook2wave.enabled=true"]
        return self.call(*command, *sets, *args, cwd=self.chart, **options)

    def plugin(self, parameters, **options):
        names = {"ignoredKeys": "ignored-keys", "inlineConfig": "inline-config"}
        self.env["ARGOCD_APP_PARAMETERS"] = json.dumps(
            [{"name": names.get(key, key), "string": value} for key, value in parameters.items()]
        )
        return self.call(PROGRAM, "cmp", "generate", cwd=self.chart, **options)

    def chart_renders(self, install, upgrade=()):
        self.write("chart/install", dump(install))
        self.write("chart/upgrade", dump(upgrade))
        self.write("calls", "")

    def calls(self):
        return (self.folder / "calls").read_text().splitlines()

    def test_a_generated_hook_secret_is_refused_until_its_keys_are_ignored(self):
        self.chart_renders([GENERATED])
        for route in (self.wrapper, self.plugin):
            for parameters in ({}, {"ignoredKeys": "x/level y/k"}):
                done = route(parameters, status=2)
                self.assertEqual(done.stdout, "")
                self.assertRegex(
                    done.stderr, r"(?s)stringData.k.*overwrites.*hook2wave application"
                )
            route({"ignoredKeys": "y/k x/k"})
            route({"inlineConfig": "{ignore: [{finding: unstable-secret}]}"})
            self.assertIn("SECRET/KEY", route({"ignoredKeys": "k"}, status=2).stderr)

    def test_only_a_hook_secret_with_data_costs_a_second_render(self):
        ordinary = thing("Secret", "y", stringData={"k": "RANDOM"})
        for release, renders in (([secret("x", "pre-install"), ordinary], 2), ([ordinary], 1)):
            for route in (self.wrapper, self.plugin):
                self.chart_renders(release)
                self.assertEqual(route({}).stderr, "")
                self.assertEqual(len(self.calls()), renders)

    def test_each_render_gets_the_values_of_standard_input(self):
        self.chart_renders([secret("x", PRE)])
        self.wrapper({}, "-f", "-", input="a: b")
        self.assertEqual(self.calls(), ["a: b"] * 2)

    def test_application_writes_what_lets_each_route_go_on(self):
        self.chart_renders([GENERATED])
        first, second = (dump([GENERATED]).replace("RANDOM", value) for value in "ab")
        on = {"name": "hook2wave.enabled", "value": "true"}
        stale = {"name": "hook2wave.ignoredKeys", "value": "gone/k"}
        for route, key, source in (
            (self.wrapper, "helm", {"parameters": [on]}),
            (self.wrapper, "helm", {"parameters": [stale, on]}),
            (self.plugin, "plugin", {"name": "hook2wave"}),
        ):
            for spec in ({"source": {key: source}}, {"sources": [{"ref": "a"}, {key: source}]}):
                own = self.write("app.yaml", dump([application(**spec)]))
                args = ["application", own, "--second-render", self.write("second.yaml", second)]
                self.hook2wave(first, *args, "--output-file", own)
                self.assertEqual(self.hook2wave(first, *args).stdout, own.read_text())
                spec = yaml.safe_load(own.read_text())["spec"]
                written = (spec.get("source") or spec["sources"][1])[key]["parameters"]
                (keys,) = [p.get("value") or p["string"] for p in written if "gnored" in p["name"]]
                self.assertEqual(keys, "x/k")
                route({"ignoredKeys": keys})

    def test_a_source_that_helm_alone_may_render_gets_no_parameter(self):
        own = self.write("app.yaml", dump([application(source={"chart": "shop"})]))
        done = self.hook2wave([secret("x", "pre-install")], "application", own)
        self.assertNotIn("hook2wave.", done.stdout)
        self.assertIn('hook2wave.ignoredKeys: "x/password"', done.stderr)

    def test_an_upgrade_that_empties_a_value_is_refused(self):
        for kind, upgraded, status in (
            ("Secret", None, 2),
            ("Secret", {"k": "", "other": "dg=="}, 2),
            ("Secret", {"other": "dg=="}, 2),
            ("Secret", {"k": "dw==", "other": "dg=="}, 0),
            ("ConfigMap", {}, 2),
            ("ConfigMap", {"k": None, "other": "dg=="}, 2),
            ("ConfigMap", {"other": "dg=="}, 0),
        ):
            filled = {"k": "dg==", "other": "dg==", "blank": ""}
            self.chart_renders([thing(kind, "x", data=filled)], [thing(kind, "x", data=upgraded)])
            for route in (self.wrapper, self.plugin):
                done = route({"operation": "upgrade"}, status=status)
                self.assertEqual("[emptied-value]" in done.stderr, bool(status))
                self.assertEqual(bool(done.stdout), not status)

    def test_a_chart_that_cannot_be_installed_can_still_be_upgraded(self):
        self.chart_renders([], [secret("x")])
        (self.chart / "install").unlink()
        for route in (self.wrapper, self.plugin):
            self.assertEqual(route({"operation": "upgrade"}).stderr, "")

    def test_a_pipe_is_told_with_flags(self):
        first, second = (dump([GENERATED]).replace("RANDOM", value) for value in "ab")
        again = ["--second-render", self.write("second.yaml", second)]
        self.refuses("--app FILE", first, *again)
        own = self.write("app.yaml", dump([application()]))
        self.hook2wave(first, "application", own, *again, "--output-file", own)
        self.hook2wave(first, *again, "--app", own)
