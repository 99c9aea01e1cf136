import yaml

from checkout import Checkout, source, through_wrapper
from releases import POST, app, application, job, secret, thing, variable

ASKS = "{{- if $.Release.IsUpgrade }}"


class UpgradeFlag(Checkout):
    EXAMPLE = "a migration inside `{{ if .Release.IsUpgrade }}`"

    def row(self, install, upgrade, template=ASKS, **spec):
        self.chart(install, upgrade=upgrade)
        self.write("repo/chart/templates/all.yaml", template)
        return self.audit([application(**{"source": source()} | spec)], status=None)["shop"]

    def said(self, *args, **options):
        found = self.row(*args, **options)["findings"]
        return [(f["severity"], f["consequence"]) for f in found if f["id"] == "upgrade-flag"]

    def test_what_differs_decides_how_serious_it_is(self):
        fresh, later = (job("a", POST, container=variable("MODE", mode)) for mode in "ab")
        for install, upgrade, said in (
            ([], [job("migrate", "pre-upgrade")], [("warning", "harmful")]),
            ([], [thing("ConfigMap", "a")], [("warning", None)]),
            ([job("a", POST)], [], [("warning", "harmful")]),
            ([secret("a")], [], [("note", None)]),
            ([fresh], [later], [("warning", None)]),
            ([fresh], [fresh], []),
        ):
            self.assertEqual(self.said([app(), *install], [app(), *upgrade]), said, upgrade)

    def test_what_differs_in_any_two_renders_is_left_to_other_findings(self):
        release = [app(container=variable("A", "RANDOM")), thing("ConfigMap", "RANDOM")]
        self.assertEqual(self.said(release, release), [])

    def test_only_a_template_that_asks_costs_a_render(self):
        for template in ("IsUpgrade", "{{/* .Release.IsUpgrade */}}", '{{ "a.IsUpgrade" }}'):
            self.assertEqual(self.said([app()], [secret("a")], template), [])
        self.assertNotIn("--is-upgrade", self.calls())

    def test_a_chart_may_refuse_to_render_an_upgrade(self):
        self.assertEqual(self.row([app()], ["not a resource: ["])["verdict"], "fine")

    def test_the_operation_upgrade_cures_it(self):
        release = [app()], [app(), job("migrate", "pre-upgrade")]
        self.assertEqual(self.row(*release)["advice"], "rewrite+manual")
        self.assertEqual(self.row(*release, source=through_wrapper())["advice"], "manual")
        cured = self.row(*release, source=through_wrapper(operation="upgrade"))
        self.assertEqual(cured["verdict"], "fine")

    def test_a_job_of_the_install_is_neither_updated_nor_run_again(self):
        release = [app(), job("bootstrap")], [app()]
        row = self.row(*release)
        self.assertEqual((row["verdict"], row["when"]), ("broken", "upgrade"))
        self.assertEqual(row["advice"], "application")
        (found,) = row["findings"]
        additions = yaml.safe_load(found["remedy"])["spec"]
        self.assertEqual(self.row(*release, **additions)["verdict"], "fine")
