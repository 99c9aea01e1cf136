import tarfile

from checkout import Checkout, source
from releases import application, secret
from support import dump

CALLS = '{{ (lookup "v1" "Secret" "" "a").data }}'
HELPERS = f"""{{{{ define "old" }}}}{CALLS}{{{{ end }}}}
{{{{ define "password" }}}}{{{{ include "old" . }}}}{{{{ end }}}}
{{{{ define "name" }}}}lookup {{{{ .Values.lookup }}}}{{{{ end }}}}"""


class EmptyLookup(Checkout):
    EXAMPLE = "a template that calls `fail` unless `lookup` finds a Secret"

    def row(self, template, says=None):
        self.chart([])
        text = dump([secret("a")]).replace("---\n", "---\n# Source: chart/templates/a.yaml\n")
        self.write("repo/chart/install", text)
        self.write("repo/chart/templates/a.yaml", template)
        if says:
            self.write("bin/helm", f"#!/bin/sh\necho 'Error: {says}' >&2; exit 1")
        return self.audit([application(source=source())], status=None)["shop"]

    def test_a_template_calls_it_itself_or_through_a_packed_subchart(self):
        self.write("common/templates/_all.tpl", HELPERS)
        (self.folder / "common/templates/endless.tpl").symlink_to("/dev/zero")
        (self.folder / "repo/chart/charts").mkdir(parents=True)
        with tarfile.open(self.folder / "repo/chart/charts/common-1.tgz", "w:gz") as archive:
            archive.add(self.folder / "common", "common")
        for template, count in (
            (CALLS, 1),
            ('{{ include "password" . }}', 1),
            ('{{ include "name" . }}', 0),
        ):
            found = [f for f in self.row(template)["findings"] if f["id"] == "empty-lookup"]
            self.assertEqual(
                [(f["severity"], f["file"]) for f in found],
                [("note", "repo/chart/templates/a.yaml")] * count,
            )

    def test_a_failure_in_that_template_is_a_verdict(self):
        row = self.row(CALLS, "execution error at (chart/templates/a.yaml:2:3): create it first")
        self.assertEqual((row["verdict"], row["when"]), ("broken", "every-sync"))
        self.assertRegex(row["findings"][0]["message"], "(?s)create it first.*calls lookup")
        self.deploy(source())
        self.assertIn("calls lookup", self.on_app("check", status=2).stderr)
        self.assertEqual(self.row(CALLS, "in chart/templates/b.yaml")["verdict"], "failed")
