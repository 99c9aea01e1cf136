"""`audit` on examples/gitops, with real Helm and Kustomize."""

import json
import shutil

from serving import serve

from releases import application
from support import HELM, ROOT, Test, dump, load


class Example(Test):
    def setUp(self):
        super().setUp()
        self.env["PATH"] += f":{HELM[4].parent}"
        self.repo = shutil.copytree(ROOT / "examples/gitops", self.folder / "repo")

    def audit(self, status):
        done = self.hook2wave(
            "", "audit", "--repo", ".", "apps", "-o", "json", cwd=self.repo, status=status
        )
        rows = json.loads(done.stdout)["applications"]
        return {row["name"]: (row["verdict"], row["advice"]) for row in rows}

    def opt_in(self, name):
        path = self.repo / "root/values.yaml"
        (values,) = load(path.read_text())
        parameter = {"name": "hook2wave[required]", "value": "true"}
        values["apps"][name]["helm"] = {"parameters": [parameter]}
        path.write_text(dump([values]))

    def follow(self, command, name, *args):
        self.hook2wave(
            "", command, "--app", "apps", "--release", name, "--repo", ".", *args, cwd=self.repo
        )

    def test_following_the_advice_makes_each_app_fine(self):
        before = sorted(self.repo.rglob("*"))
        advice = {name: step for name, (_, step) in self.audit(1).items() if step}
        self.assertEqual(sorted(self.repo.rglob("*")), before)
        self.assertEqual(
            advice,
            {
                "shop": "rewrite",
                "login": "rewrite",
                "search": "patches",
                "ledger": "application",
                "status": "application",
            },
        )

        self.opt_in("shop")
        self.opt_in("login")
        self.follow("patches", "search", "--output-dir", "search/hook2wave")
        with (self.repo / "search/kustomization.yaml").open("a") as kustomization:
            kustomization.write("components: [hook2wave]\n")
        self.follow("application", "status", "--output-file", "apps/sites.yaml")
        self.follow("application", "ledger", "--output-file", "apps/ledger.yaml")
        self.assertEqual(list(self.audit(0).values()), [("fine", None)] * 7)

    def rows(self, apps, status):
        done = self.hook2wave(apps, "audit", "--repo", self.repo, "-o", "json", status=status)
        return json.loads(done.stdout)["applications"]

    def test_a_chart_is_fetched_once_also_from_a_repository_that_the_user_has_added(self):
        self.call("helm", "package", self.repo / "charts/shop", "-d", "served")
        self.call("helm", "repo", "index", "served")
        url = f"http://{serve(self, self.folder / 'served')}"
        self.call("helm", "repo", "add", "mine", url)
        self.write(
            "bin/helm", f'#!/bin/sh\necho "$@" >>{self.folder}/calls\nexec {HELM[4]} "$@"'
        ).chmod(0o755)
        self.env["HOOK2WAVE_HELM"] = str(self.folder / "bin/helm")
        source = {"repoURL": url, "chart": "shop", "targetRevision": "1.*"}
        rows = self.rows([application(name, source=source) for name in "abcd"], 1)
        self.assertEqual([row["verdict"] for row in rows], ["broken"] * 4)
        pulls = [
            line
            for line in (self.folder / "calls").read_text().splitlines()
            if line.startswith("pull")
        ]
        self.assertEqual([line.split()[-1] for line in pulls], ["mine/shop"])

    def test_a_remote_chart_takes_values_from_another_source(self):
        self.call("helm", "package", self.repo / "charts/ledger", "-d", "served")
        self.call("helm", "repo", "index", "served")
        self.write("repo/values/fixed.yaml", "password: not-generated\n")
        chart = {
            "repoURL": f"http://{serve(self, self.folder / 'served')}",
            "chart": "ledger",
            "targetRevision": "1.0.0",
        }
        values = {"repoURL": "https://git.example.com/a", "ref": "values"}
        apps = [
            application(
                name,
                sources=[chart | {"helm": {"valueFiles": [f"$values/values/{name}.yaml"]}}, values],
                destination={"namespace": name},
            )
            for name in ("ledger", "fixed")
        ]
        self.assertEqual([row["verdict"] for row in self.rows(apps, 1)], ["harmful", "fine"])

    def test_dependencies_are_built_outside_the_checkout(self):
        needs = "dependencies: [{name: shop, version: 1.0.0, repository: 'file://../shop'}]"
        self.write(
            "repo/charts/top/Chart.yaml", f"apiVersion: v2\nname: top\nversion: 1.0.0\n{needs}\n"
        )
        source = {"repoURL": "https://git.example.com/a", "path": "charts/top"}
        self.assertEqual(
            [
                row["verdict"]
                for row in self.rows([application(name, source=source) for name in "ab"], 1)
            ],
            ["broken"] * 2,
        )
        self.assertEqual(
            [path.name for path in (self.repo / "charts/top").iterdir()], ["Chart.yaml"]
        )

    def test_our_plugin_and_kustomize_s_settings(self):
        git = {"repoURL": "https://git.example.com/a"}
        plugin = {"name": "hook2wave", "parameters": [{"name": "operation", "string": "detect"}]}
        self.rows([application(source=git | {"path": "charts/login", "plugin": plugin})], 0)
        (row,) = self.rows(
            [application(source=git | {"path": "search", "kustomize": {"namePrefix": "p-"}})], 1
        )
        self.assertIn("ConfigMap/p-synonyms", row["cause"])
