"""`check --each`, and the formats for CI. tests/findings has what `check` finds."""

import json
import re

import yaml

from releases import PRE, app, job, mounts, script, secret, thing
from support import Test, dump

WARNED = [job("a", PRE, "high")]


class EachThingOnce(Test):
    HOOKS = [secret(f"key-{n}", PRE) for n in range(8)]

    def check(self, release, *args, **options):
        return self.hook2wave(release, "check", *args, status=None, **options).stdout

    def remedy(self, text):
        return yaml.safe_load("\n".join(re.findall(r"(?m)^    (.*)", text)))

    def test_eight_hooks_are_one_finding_with_eight_names_and_one_cure(self):
        text = self.check(self.HOOKS, "--as-is")
        self.assertEqual([text.count(word) for word in ("warning:", "help:", "rules:")], [1, 1, 0])
        self.assertEqual(re.findall(r"Secret/key-(.)", text), list("01234567"))
        self.assertIn("1 warning,", text)
        self.assertEqual(self.check(self.HOOKS, "--as-is", "-o", "markdown").count("Help:"), 1)
        found = self.findings(self.HOOKS, "--as-is")
        self.assertEqual([f["id"] for f in found].count("deleted-on-every-sync"), 8)

    def test_past_twenty_names_the_rest_are_counted_but_the_remedy_has_all(self):
        release = [job(f"job-{n}", PRE, "high") for n in range(23)]
        text = self.check(release, "-q")
        self.assertIn("Job/job-20 and 2 more\n", text)
        self.assertIn("0 warnings", self.check(release, config=self.remedy(text)))

    def test_a_resource_is_named_once_however_many_dependencies_it_lacks(self):
        volumes = [{"name": name, "secret": {"secretName": name}} for name in "xy"]
        release = [secret("x"), secret("y"), job("a", "pre-upgrade", pod={"volumes": volumes})]
        self.assertEqual(self.check(release, "--as-is").count("Job/a"), 1)

    def test_other_sentences_stay_and_share_their_cure(self):
        release = [job("a", PRE, "high"), job("b", PRE, "low")]
        text = self.check(release, "-q")
        self.assertRegex(text, r'(?s)Job/a: [^\n]*"high".*Job/b: [^\n]*"low".*help:')
        self.assertEqual(text.count("help:"), 1)
        self.assertEqual(len(self.remedy(text)["ignore"]), 2)

    def test_a_remedy_that_two_findings_have_is_given_once(self):
        release = [
            job(name, "pre-install", container=script("kubectl create secret tls k"))
            for name in "ab"
        ]
        text = self.check(release, "-q", "--operation", "any")
        self.assertIn("also: Job/b", text)
        self.assertEqual(
            re.findall(r"(?m)^    (.*)", text), ["operation: auto # the default, or detect"]
        )

    def test_entries_for_the_application_are_joined_above_its_option(self):
        release = [secret(name, "pre-install") for name in "ab"]
        spec = self.remedy(self.check(release, "-q"))["spec"]
        self.assertEqual([entry["name"] for entry in spec["ignoreDifferences"]], ["a", "b"])
        self.assertEqual(spec["syncPolicy"], {"syncOptions": ["RespectIgnoreDifferences=true"]})

    def test_a_report_fits_the_terminal_and_a_log_keeps_its_lines_whole(self):
        for columns in (50, 80):
            text = self.check(self.HOOKS, "--as-is", env={"COLUMNS": str(columns)})
            self.assertLessEqual(max(map(len, text.splitlines())), columns)
        said = self.hook2wave(WARNED, "--log-file", "log", env={"COLUMNS": "50"}).stderr
        self.assertNotIn("[bad-weight]", said.splitlines()[0])
        del self.env["COLUMNS"]
        for log in ((self.folder / "log").read_text(), self.hook2wave(WARNED).stderr):
            self.assertIn("[bad-weight]", log.splitlines()[0])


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

    def test_only_a_release_with_findings_to_show_gets_a_section(self):
        self.write("noted.yaml", dump([thing("ConfigMap", "a", PRE)]))
        for form, mark in (("text", "== "), ("markdown", "#### ")):
            for args, names in (([], ["warned", "noted"]), (["--quiet"], ["warned"])):
                text = self.each(
                    "fine",
                    "noted.yaml",
                    "warned.yaml",
                    "--engine=argocd",
                    "-o",
                    form,
                    *args,
                    status=1,
                )
                self.assertEqual(re.findall(rf"(?m)^{mark}(\w+)", text), names)

    def test_a_row_has_a_verdict_only_if_something_is_wrong_and_it_could_be_read(self):
        self.write("hangs.yaml", dump([secret("x"), job("a", PRE, pod=mounts("x"))]))
        rows = self.each("fine", "hangs.yaml", "broken.yaml", "--as-is").splitlines()[1:4]
        self.assertEqual([re.findall(r" \((\w+)\)$", row) for row in rows], [[], ["broken"], []])

    def test_a_function_s_config_counts_for_its_own_release(self):
        ignoring = {"spec": {"ignore": [{"finding": "bad-weight"}]}}
        self.write(
            "list.yaml",
            dump([{"kind": "ResourceList", "items": WARNED, "functionConfig": ignoring}]),
        )
        releases = json.loads(self.each("list.yaml", "warned.yaml", "-o", "json", status=1))[
            "releases"
        ]
        self.assertEqual(
            [(r["name"], len(r["findings"])) for r in releases],
            [("warned.yaml", 1), ("list.yaml", 0)],
        )

    def test_each_format_tells_a_finding_as_check_alone_does(self):
        self.write("one.yaml", ForCI.TEXT)
        for form in ("text", "markdown", "github", "sarif"):
            alone = self.hook2wave("", "check", "one.yaml", "-o", form, status=1).stdout
            told = [line for line in alone.splitlines() if not re.match(r"###|1 resource", line)]
            self.assertLessEqual(
                set(told), set(self.each("one.yaml", "-o", form, status=1).splitlines()) | {""}
            )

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

    def test_what_is_corrected_is_not_shown_and_notes_not_when_quiet(self):
        corrected = [secret("x"), job("a", PRE, pod=mounts("x"))]
        noted = [job("a", "post-install")]
        for form, mark in (("github", "::notice "), ("sarif", '"ruleId"')):
            for release, flags, count in ((corrected, [], 0), (noted, [], 1), (noted, ["-q"], 0)):
                shown = self.hook2wave(release, "check", "-o", form, *flags).stdout
                self.assertEqual(shown.count(mark), count, (form, flags))

    def test_github_gets_one_line(self):
        (line,) = self.hook2wave(self.TEXT, "check", "-o", "github", status=1).stdout.splitlines()
        self.assertTrue(
            line.startswith(
                "::warning file=shop/templates/a b%2Cc.yaml,line=1,title=bad-weight::Job/100%25%0A"
            )
        )
        self.refuses("only check", "", "explain", "-o", "github")
