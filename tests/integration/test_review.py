"""`diff`, `check --each`, folders as input, the formats for CI, and the KRM function."""

import json

import yaml

from releases import HOOK, OPTIONS, POST, PRE, WAVE, app, crd, job, mounts, rule, secret, thing
from support import Test, dump, load, notes

DETECT = ["--operation", "detect", "--release", "shop"]
WARNED = [job("a", PRE, "high")]


def generated(value):
    return thing("Secret", "db", stringData={"password": value})


class Diff(Test):
    def changes(self, old, new, *args):
        paths = self.write("old.yaml", dump(old)), self.write("new.yaml", dump(new))
        done = self.hook2wave("", "diff", "-o", "json", *args, *paths, status=None)
        changes = json.loads(done.stdout)["changes"]
        self.assertEqual(done.returncode, any(c["danger"] for c in changes))
        return [f"{c['action']} {c['name']}{'!' if c['danger'] else ''}" for c in changes]

    def test_in_the_order_of_the_sync(self):
        same = [
            thing("ConfigMap", "early", PRE, -1),
            job("migrate", PRE),
            job("warm", POST),
            app("same"),
        ]
        old = [*same, app("web"), app("db")]
        new = [*same, app("web", container={"image": "app:2"}), app("cache")]
        self.assertEqual(
            self.changes(old, new),
            ["run migrate", "create cache", "update web", "run warm", "prune db"],
        )

    def test_formatting_is_no_change(self):
        self.write("new.json", json.dumps(app()))
        done = self.hook2wave([app()], "diff", "-", "new.json")
        self.assertIn("no automatic sync starts", done.stdout)

    def test_pruning_data_is_a_danger(self):
        kept = thing("Namespace", "kept", notes={"helm.sh/resource-policy": "keep"})
        old = [
            app(),
            crd(),
            thing("PersistentVolumeClaim", "data"),
            thing("Namespace", "own"),
            kept,
        ]
        self.assertCountEqual(
            self.changes(old, [app()]),
            ["prune widgets.example.com!", "prune data!", "prune own!", "leave kept!"],
        )

    def test_immutable_fields(self):
        self.assertEqual(
            self.changes([app()], [app(spec={"selector": {"a": "b"}})]), ["update app!"]
        )
        self.assertEqual(self.changes([secret("a")], [secret("a", type="Opaque")]), ["update a"])
        for options, change in (({}, "update a!"), ({OPTIONS: "Force=true"}, "recreate a")):
            old, new = (job("a", notes=options, container={"image": image}) for image in "12")
            self.assertEqual(self.changes([old], [new]), [change])

    def test_a_generated_secret(self):
        self.assertEqual(
            self.changes([generated("q7Xk2Lm9Pz")], [generated("Zr4Tb8Wn1c")]), ["update db!"]
        )
        self.assertEqual(self.changes([generated("hello")], [generated("world")]), ["update db"])
        self.write("old.yaml", dump([generated("q7Xk2Lm9Pz")]))
        for form in ("text", "json", "markdown"):
            done = self.hook2wave(
                [generated("Zr4Tb8Wn1c")], "diff", "old.yaml", "-", "-o", form, status=1
            )
            self.assertNotRegex(done.stdout + done.stderr, "q7Xk|Zr4T")

    def test_install_tasks(self):
        release = [job("mint", "pre-install"), job("check", "pre-upgrade", 1)]
        self.assertEqual(self.changes(release, release), ["run mint!", "run check"])
        self.assertEqual(self.changes([], release), ["run mint", "run check"])
        self.assertEqual(self.changes(release, release, *DETECT), ["run check"])
        self.assertEqual(
            [c for c in self.changes([], release, *DETECT) if "run" in c], ["run mint"]
        )

    def test_our_own_folder_is_the_same_release(self):
        release = [secret("key"), job("a", f"{PRE},{POST}", pod=mounts("key")), app()]
        self.hook2wave(release, "--output-dir", "out", "--allow-secrets")
        changes = json.loads(self.hook2wave(release, "diff", "out", "-", "-o", "json").stdout)[
            "changes"
        ]
        self.assertEqual(
            [(c["action"], c["name"]) for c in changes], [("run", "a"), ("run", "a-post")]
        )

    def test_markdown_keeps_names_as_text(self):
        self.write("old.yaml", dump([thing("Namespace", "a|<b>"), app()]))
        text = self.hook2wave([app()], "diff", "old.yaml", "-", "-o", "markdown", status=1).stdout
        self.assertIn("**Danger:** prune Namespace", text)
        self.assertNotIn("a|<b>", text)


class Folders(Test):
    def test_manifests_at_any_depth(self):
        self.write("in/b.json", json.dumps(app("b")))
        self.write("in/a/a.yml", dump([app("a")]))
        for name in ("in/README.md", "in/.hook2wave.yaml", "in/kustomization.yaml"):
            self.write(name, "[")
        self.assertEqual(load(self.hook2wave("", "in").stdout), [app("a"), app("b")])

    def test_a_chart_is_refused(self):
        self.write("chart/Chart.yaml", "")
        self.refuses("render it first", "", "chart")


class Each(Test):
    def setUp(self):
        super().setUp()
        self.write("fine/app.yaml", dump([app()]))
        self.write("warned.yaml", dump(WARNED))
        self.write("broken.yaml", "a: [")

    def each(self, *args, status=2):
        return self.hook2wave("", "check", "--each", *args, status=status).stdout

    def test_worst_first_and_nothing_hidden(self):
        releases = json.loads(self.each("fine", "warned.yaml", "broken.yaml", "-o", "json"))[
            "releases"
        ]
        self.assertEqual([r["name"] for r in releases], ["broken.yaml", "warned.yaml", "fine"])
        self.assertIn("broken.yaml:1", releases[0]["error"])
        self.assertEqual(
            [[f["id"] for f in r["findings"]] for r in releases], [[], ["bad-weight"], []]
        )

    def test_rows_and_then_findings(self):
        lines = self.each("fine", "warned.yaml", status=1).splitlines()
        self.assertEqual(
            [line.split() for line in lines[1:3]],
            [["0", "1", "0", "warned.yaml:", "bad-weight"], ["0", "0", "0", "fine"]],
        )
        self.assertIn("[bad-weight]", lines[5])
        self.each("fine", status=0)

    def test_sarif_joins_the_releases(self):
        log = json.loads(self.each("warned.yaml", "fine", "warned.yaml", "-o", "sarif", status=1))
        self.assertEqual([r["ruleId"] for r in log["runs"][0]["results"]], ["bad-weight"] * 2)


class ForCI(Test):
    TEXT = "# Source: shop/templates/a b,c.yaml\n" + dump([job("100%\n::error::", PRE, "high")])[4:]

    def test_sarif(self):
        log = json.loads(self.hook2wave(self.TEXT, "check", "-o", "sarif", status=1).stdout)
        (run,) = log["runs"]
        (result,) = run["results"]
        self.assertEqual((log["version"], result["level"]), ("2.1.0", "warning"))
        self.assertIn(result["ruleId"], [rule["id"] for rule in run["tool"]["driver"]["rules"]])
        self.assertEqual(
            result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
            "shop/templates/a%20b%2Cc.yaml",
        )

    def test_github_gets_one_line(self):
        (line,) = self.hook2wave(self.TEXT, "check", "-o", "github", status=1).stdout.splitlines()
        self.assertTrue(
            line.startswith(
                "::warning file=shop/templates/a b%2Cc.yaml,line=1,title=bad-weight::Job/100%25%0A"
            )
        )
        self.refuses("only check", "", "explain", "-o", "github")


class Function(Test):
    def run_on(self, items, **config):
        function = {"apiVersion": "hook2wave/v1", "kind": "Hook2wave", **config}
        return dump(
            [
                {
                    "apiVersion": "config.kubernetes.io/v1",
                    "kind": "ResourceList",
                    "items": items,
                    "functionConfig": function,
                }
            ]
        )

    def test_its_config_counts_and_findings_are_results(self):
        output = yaml.safe_load(
            self.hook2wave(self.run_on([app(), *WARNED], spec=rule({"name": "app"}, wave=2))).stdout
        )
        self.assertEqual(notes(output["items"][0]), {WAVE: "2"})
        self.assertEqual(
            [(r["tags"]["id"], r["severity"], r["resourceRef"]["name"]) for r in output["results"]],
            [("bad-weight", "warning", "a")],
        )

    def test_what_is_added_becomes_items(self):
        text = self.run_on([job("a", "pre-install")], release="shop", spec={"operation": "detect"})
        items = yaml.safe_load(self.hook2wave(text).stdout)["items"]
        self.assertIn("shop-hook2wave-installed", [item["metadata"]["name"] for item in items])
        self.assertEqual([notes(i)[HOOK] for i in items if i["kind"] == "Job"], ["Sync", "Sync"])

    def test_a_misplaced_key_is_refused(self):
        self.refuses('"rules"', self.run_on([app()], rules=[]))
