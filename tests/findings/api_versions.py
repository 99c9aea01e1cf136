import json

from checkout import Checkout, source
from releases import app, thing, variable

ASKS = '{{ if .Capabilities.APIVersions.Has "example.com/v1" }}'


class ApiVersions(Checkout):
    EXAMPLE = 'a ServiceMonitor inside `{{ if .Capabilities.APIVersions.Has "…" }}`'

    def said(self, served, template=ASKS, helm=None, **options):
        self.chart([app()], served=served)
        self.write("repo/chart/templates/all.yaml", template)
        self.deploy(source(helm=helm))
        report = self.on_app("check", "-o", "json", status=None, **options).stdout
        return [(f["severity"], f["message"]) for f in json.loads(report)["findings"]]

    def test_it_names_the_api_and_what_depends_on_it(self):
        ((severity, message),) = self.said([app(), thing("Widget", "a")])
        self.assertEqual(severity, "warning")
        self.assertIn("(example.com/v1), it also renders Widget/a", message)
        ((severity, message),) = self.said([app(container=variable("A", "b"))])
        self.assertEqual(severity, "note")
        self.assertIn("it changes Deployment/app", message)
        self.assertEqual(self.said([app()]), [])

    def test_no_folder_is_written_until_the_versions_are_given(self):
        self.said([app(container=variable("A", "b"))])
        self.assertIn("KUBE_API_VERSIONS", self.on_app("--output-dir=out", status=2).stderr)
        self.assertFalse((self.folder / "out").exists())
        self.on_app("--output-dir=out", env={"KUBE_API_VERSIONS": "v1"})

    def test_what_costs_no_render(self):
        more = [app(), thing("Widget", "a")]
        for options in (
            {"helm": {"apiVersions": ["v1"]}},
            {"env": {"KUBE_API_VERSIONS": "v1"}},
            {"template": '{{ eq .Values.a "example.com/v1" }}'},
            {"template": '{{ .Capabilities.APIVersions.Has "policy/v1beta1/PodSecurityPolicy" }}'},
        ):
            self.assertEqual(self.said(more, **options), [])
        self.assertNotIn("--api-versions=", self.calls())

    def test_a_chart_that_fails_without_them_says_so(self):
        self.said([app()])
        (self.folder / "repo/chart/install").unlink()
        self.assertIn("KUBE_API_VERSIONS", self.on_app("check", status=2).stderr)
