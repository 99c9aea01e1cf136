"""`audit --base` and what a render hides, with the real Helm and Kustomize."""

import json

from checkout import URL, source
from fleets import PullRequest, deployed
from releases import app, application
from support import HELM

SHOWS = "{apiVersion: v1, kind: ConfigMap, metadata: {name: %s}, data: {a: '{{ %s }}'}}"


class RealTools(PullRequest):
    def setUp(self):
        super().setUp()
        self.env |= {"PATH": f"{self.env['PATH']}:{HELM[4].parent}", "HOOK2WAVE_HELM": str(HELM[4])}

    def real_chart(self, name, shown, **more):
        about = {"apiVersion": "v2", "name": name, "version": "1.0.0", **more}
        self.write(f"repo/{name}/Chart.yaml", json.dumps(about))
        self.write(f"repo/{name}/templates/all.yaml", SHOWS % (name, shown))

    def test_each_sort_of_change_shows_exactly_its_apps(self):
        needs = [{"name": "lib", "version": "1.0.0", "repository": "file://../lib"}]
        self.real_chart("lib", "1")
        self.real_chart("top", "1", dependencies=needs)
        self.real_chart("web", ".Values.web")
        self.real_chart("db", ".Chart.Version")
        self.write("repo/shared.yaml", "web: 1")
        self.put("base", app())
        self.write("repo/base/kustomization.yaml", "resources: [all.yaml]")
        self.write("repo/overlay/kustomization.yaml", "resources: [../base]")
        lent = source("web", helm={"valueFiles": ["$values/shared.yaml"]})
        self.put(
            "apps",
            *(deployed(name, name) for name in ("top", "overlay")),
            *(deployed(n, n, helm={"valueFiles": ["../shared.yaml"]}) for n in ("web", "db")),
            application("lent", sources=[lent, {"repoURL": URL, "ref": "values"}]),
        )
        for change, names in (
            (lambda: self.real_chart("db", ".Chart.Version", version="1.1.0"), {"db"}),
            (lambda: self.write("repo/shared.yaml", "web: 2"), {"web", "lent"}),
            (lambda: self.put("base", app(container={"image": "app:2"})), {"overlay"}),
            (lambda: self.real_chart("lib", "2"), {"top"}),
        ):
            self.commit()
            change()
            self.assertEqual(self.changed(), dict.fromkeys(names, "changed"))
        self.assertEqual(self.git("status", "--short"), "M lib/templates/all.yaml")

    def test_a_root_chart_has_the_values_of_each_revision(self):
        child = json.dumps(deployed("{{ . }}"))
        self.real_chart("root", "1")
        self.write(
            "repo/root/templates/all.yaml",
            f"{{{{ range .Values.apps }}}}\n---\n{child}\n{{{{ end }}}}",
        )
        self.write("repo/prod.yaml", "apps: [a, b]")
        self.commit()
        self.write("repo/prod.yaml", "apps: [b, c]")
        self.assertEqual(
            self.changed("--values=prod.yaml", paths=["root"]), {"a": "removed", "c": "added"}
        )

    def test_a_removed_api_is_no_verdict_where_argo_cd_would_tell_helm_better(self):
        old = "{apiVersion: batch/v1beta1, kind: CronJob, metadata: {name: a}}"
        self.write("repo/site/charts/a/Chart.yaml", "{apiVersion: v2, name: a, version: 1.0.0}")
        self.write("repo/site/charts/a/templates/all.yaml", old)
        self.write("repo/site/charts/a/values.yaml", "{}")
        for settings, verdict in (
            ("helmCharts: [{name: a, releaseName: a}]", "a fine"),
            ("resources: [charts/a/templates/all.yaml]", "a broken"),
        ):
            self.write("repo/site/kustomization.yaml", settings)
            self.assertEqual(self.verdicts([deployed("a", "site")], status=None), [verdict])

    def test_the_time_of_a_render_always_shows(self):
        for shown in ("now | unixEpoch", 'now | date "2006-01-02"'):
            self.real_chart("web", shown)
            self.assertEqual(self.verdicts([deployed("a", "web")], status=1), ["a drifts"])

    def test_a_subchart_s_facts_count_once_it_is_built(self):
        needs = [{"name": "lib", "version": "1.0.0", "repository": "file://../lib"}]
        self.real_chart("top", "1", dependencies=needs)
        for shown, found in (
            (".Release.IsUpgrade", "upgrade-flag"),
            ('.Capabilities.APIVersions.Has "example.com/v1"', "api-versions"),
            ('lookup "v1" "Secret" "" "a" | len', "empty-lookup"),
        ):
            self.real_chart("lib", shown)
            (row,) = self.rows([deployed("a", "top")])
            self.assertEqual(
                [(f["id"], f["file"]) for f in row["findings"]],
                [(found, "top/charts/lib/templates/all.yaml")],
            )
