"""What hook2wave takes to be so of Argo CD and of Helm, against the programs themselves."""

import json

from argocd_test import ArgoCDTest
from chart_edits import example_charts, mend_chart
from gitops import Alone
from releases import PRE, app, crd, custom, job, thing, wave_of
from routes import write_files
from support import HELM, TOOLS, dump, load

SHOWS_ALL = """apiVersion: v1
kind: ConfigMap
metadata: {name: seen}
data:
  all: {{ list .Release.Name .Release.Namespace .Values | toJson | quote }}
  cluster: {{ list .Capabilities.KubeVersion.Minor
    (.Capabilities.APIVersions.Has "x.example.com/v1") | toJson | quote }}
"""
CHART = {
    "chart/Chart.yaml": "{apiVersion: v2, name: chart, version: 1.0.0}",
    "chart/values.yaml": "{a: chart, b: chart, c: chart, d: chart}",
    "chart/values.schema.json": '{"required": ["absent"]}',
    "chart/templates/all.yaml": SHOWS_ALL,
    "chart/templates/test.yaml": dump([job("test", "test")]),
    "chart/crds/crd.yaml": dump([crd()]),
    "chart/own.yaml": "{a: own, b: own}",
    "envs/prod.yaml": "{b: prod, c: prod}",
    "envs/text": "a, b\n",
    "globs/1.yaml": "{g: one, h: one}",
    "globs/2.yaml": "{g: two}",
}
FIXED = {"kubeVersion": "1.30.0", "apiVersions": ["x.example.com/v1"], "skipSchemaValidation": True}
SETTINGS = [
    {},
    {
        "releaseName": "other",
        "namespace": "elsewhere",
        "skipCrds": True,
        "skipTests": True,
        "passCredentials": True,
        "version": "v3",
    },
    {
        "valueFiles": ["own.yaml", "/envs/prod.yaml", "missing.yaml", "../globs/*.yaml"],
        "ignoreMissingValueFiles": True,
        "values": "c: inline",
    },
    {
        "valueFiles": ["$values/envs/prod.yaml"],
        "values": "c: text",
        "valuesObject": {"d": {"e": [1, True]}},
    },
    {
        "parameters": [
            {"name": "a", "value": "x,y $ARGOCD_APP_NAME $$ $ARGOCD_APP_SOURCE_PATH"},
            {"name": "b", "value": "{1,2}"},
            {"name": "c", "value": "7"},
            {"name": "d", "value": "7", "forceString": True},
        ],
        "fileParameters": [
            {"name": "f", "path": "../envs/text"},
            {"name": "g", "path": "$values/envs/text"},
        ],
    },
]


class Knowledge(ArgoCDTest):
    def rendered_by_argo_cd(self, route):
        route.begin_step()
        route.app.apply(route.manifest)
        route.app.refresh("hard")
        self.assertNotIn("ComparisonError", route.app.message())
        return [
            json.loads(d["targetState"])
            for d in self.cluster.cached(f"app|managed-resources|{self.namespace}|*")
        ]

    def test_audit_renders_what_the_repo_server_renders(self):
        route = Alone(self.cluster, self.namespace, self.namespace)
        self.addCleanup(route.end)
        write_files(route.repository, CHART)
        route.git("add", "--all")
        route.git("commit", "--quiet", "--message", "Add the chart")
        del route.manifest["spec"]["syncPolicy"]["automated"]
        self.write("bin/helm", f'#!/bin/sh\n{HELM[4]} "$@" | tee {self.folder}/render').chmod(0o755)
        self.env["HOOK2WAVE_HELM"] = str(self.folder / "bin/helm")
        for helm in SETTINGS:
            lender = {"repoURL": route.url, "targetRevision": "main", "ref": "values"}
            route.manifest["spec"]["sources"] = [
                route.source("chart") | {"helm": FIXED | helm},
                lender,
            ]
            self.hook2wave([route.manifest], "audit", "--repo", route.repository)
            ours, theirs = (
                load((self.folder / "render").read_text()),
                self.rendered_by_argo_cd(route),
            )
            tests = [r for r in ours if r["kind"] == "Job"]  # Argo CD lists no hook as managed
            ours = [r for r in ours if r not in tests]
            with self.subTest(helm):
                self.assertEqual(len(tests), 0 if helm.get("skipTests") else 1)
                self.assertCountEqual(
                    *([(r["kind"], r.get("data")) for r in side] for side in (ours, theirs))
                )

    def test_every_kind_with_a_health_check_waits_for_its_operator(self):
        checks = [
            line.replace("_", "any").split("/")[:2]
            for line in (TOOLS / "live/health-checks").read_text().split()
        ]
        checks = [
            (group, kind)
            for group, kind in checks
            if "." in group and group != "apiextensions.k8s.io"
        ]
        self.assertGreater(len(checks), 200)
        release = [app("operator")]
        for number, (group, kind) in enumerate(checks):
            release.append(
                thing(
                    "CustomResourceDefinition",
                    f"d{number}",
                    spec={"group": group, "names": {"kind": kind}},
                )
            )
            release.append(custom(f"{group}/v1", kind, f"r{number}", PRE))
        early = [r for r in load(self.hook2wave(release).stdout) if (wave_of(r) or 0) < 0]
        self.assertEqual([(r["apiVersion"], r["kind"]) for r in early], [])

    def test_helm_installs_and_upgrades_a_mended_chart_as_before(self):
        route = Alone(self.cluster, self.namespace, self.namespace)
        self.addCleanup(route.end)
        self.cluster.add_namespace(self.namespace)
        self.cluster.add_kinds(
            "postgresql.cnpg.io/v1/Cluster", "barmancloud.cnpg.io/v1/ObjectStore"
        )
        route.ask("plan")
        for chart, jobs in zip(
            example_charts(self.folder), (["shop-migrate", "shop-warm-cache"], []), strict=True
        ):
            mend_chart(
                chart,
                self.hook2wave(
                    self.call("helm", "template", "shop", chart).stdout, "patches", "--for", "chart"
                ).stdout,
            )
            for action in ("install", "upgrade"):
                route.call(HELM[4], action, "shop", chart, "--namespace", self.namespace)
                self.assertEqual(
                    [e["object"] for e in route.ask("events") if e["what"] == "run"], jobs
                )
            route.call(HELM[4], "uninstall", "shop", "--namespace", self.namespace)
