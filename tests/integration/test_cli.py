"""Options, inputs, terminals and reports."""

import json
import os
import pty
import re
import select
import subprocess

from releases import POST, PRE, WAVE, app, job, mounts, rule, secret, thing
from support import PROGRAM, ROOT, Test, dump, load, notes
from tables import FINDINGS

WARNS = [job("a", PRE, "high")]


class Options(Test):
    def test_mistakes_are_named(self):
        for args, cause in [
            (["--strem"], 'did you mean "--stream"'),
            (["--engine", "argo"], 'did you mean "argocd"'),
            (["--config"], "--config needs a value"),
            (["--strict=no"], "takes no value"),
            (["--config", "a.yaml", "--config", "b.yaml"], "--config is given twice"),
            (["-o", "out.yaml"], "did you mean --output-file"),
            (["explain", "--stream"], "does not go with explain"),
            (["--stream", "--output-dir", "x"], "does not go with"),
            (["--annotate", "k=v"], "KIND:KEY=VALUE"),
            (["--annotate", "Job:a b=v"], "not an annotation key"),
            (["--annotate", ":k=v"], "KIND:KEY=VALUE"),
            (["--annotate", "Job:k"], "KIND:KEY=VALUE"),
            (["--strip", "Job,"], "--strip needs a kind"),
            (["--config="], "--config needs a value"),
            (["--config", "--strict"], "--config needs a value"),
            (["--base-config", "a", "--base-config", "b"], "--base-config is given twice"),
            (["-config", "a.yaml"], 'did you mean "--config"'),
            (["-qq"], "unknown option"),
            (["-c=missing.yaml"], "missing.yaml: error: cannot open"),
            (["--", "--strict"], "--strict: error: cannot open"),
            (["--", "--"], "--: error: cannot open"),
            (["--", "check"], "check: error: cannot open"),
            (["-", "check"], "check: error: cannot open"),
            (["check", "explain"], "explain: error: cannot open"),
            (["-q", "helm"], "must come first"),
            (["diff", "-"], "two releases"),
            (["diff", "-", "-"], "two releases"),
            (["check", "--as-is", "--operation=any"], "does not go with"),
            (["check", "--each"], "needs files"),
            (["explain", "-o", "sarif"], "only check writes sarif"),
            (["patches"], "needs --output-dir"),
            (["post-render", "a.yaml"], "takes no files"),
            (["cmp", "render"], "cmp generate"),
            (["cmp", "generate", "more"], "cmp generate"),
            (["cmp"], "cmp generate"),
            (["missing.yaml"], "missing.yaml: error: cannot open"),
            (["-c", "missing.yaml"], "cannot open the config"),
        ]:
            with self.subTest(args):
                self.refuses(cause, [app()], *args)

    def test_only_a_first_word_that_is_no_path_may_be_a_misspelled_command(self):
        self.write("chek2", "{")
        self.refuses('did you mean the command "check"', [app()], "chek")
        for args in (["chek2"], ["chek."], ["explain", "chek"], ["-", "chek"], ["-c", "chek"]):
            self.assertNotIn("did you mean", self.refuses("error", [app()], *args).stderr)

    def test_the_config_is_found_in_order(self):
        def source(*args, env=None):
            return notes(load(self.hook2wave([app()], *args, env=env).stdout)[0])["from"]

        for name in (".hook2wave.yaml", "env.yaml", "flag.yaml"):
            self.write(name, json.dumps(rule({}, annotations={"from": name})))
        env = {"HOOK2WAVE_CONFIG": "env.yaml"}
        self.assertEqual(
            [source(), source(env=env), source("-cflag.yaml", env=env)],
            [".hook2wave.yaml", "env.yaml", "flag.yaml"],
        )

    def test_the_default_config_is_embedded_and_usable(self):
        printed = self.hook2wave("", "--print-default-config").stdout
        self.assertEqual(printed, (ROOT / "config/default.yaml").read_text())
        self.assertEqual(self.hook2wave([app()], config=printed).stderr, "")

    def test_version(self):
        self.assertRegex(self.hook2wave("", "--version").stdout, r"^hook2wave \d+\.\d+\.\d+\n$")

    def test_strict_quiet_and_the_log_file(self):
        self.assertEqual(self.hook2wave(WARNS, "--strict", status=1).stdout, "")
        self.assertEqual(self.hook2wave(WARNS, "-q", "--log-file", "log").stderr, "")
        self.refuses("never closed", '"', "--log-file", "log")
        self.assertRegex((self.folder / "log").read_text(), r"(?s)\[bad-weight\].*never closed")


class Inputs(Test):
    def test_files_are_one_release(self):
        self.write("a.yaml", dump([secret("x")])[4:-1])
        self.write("b.json", json.dumps(secret("x", PRE)) + json.dumps(app()))
        self.write("c.yaml", "\ufeff" + dump([job("a", POST)]))
        output = self.hook2wave(
            dump([thing("Role", "r")]), "a.yaml", "b.json", "-", "c.yaml"
        ).stdout
        self.assertEqual([r["kind"] for r in load(output)], ["Secret", "Deployment", "Role", "Job"])

    def test_a_release_larger_than_memory_is_written_whole(self):
        release = dump(
            [thing("ConfigMap", f"c{i}", PRE, data={"k": "x" * 9000}) for i in range(900)]
        )
        written = f'{WAVE}: "-1000"'
        expected = release.replace(f"helm.sh/hook: {PRE}", written)
        config = {"ignore": [{"finding": "pruned-hook"}]}
        self.assertTrue(self.hook2wave(release, config=config).stdout == expected)

    def test_stream_writes_a_document_as_it_ends(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        with subprocess.Popen(
            [PROGRAM, "--stream"], env=self.env, cwd=self.folder, **pipes
        ) as child:
            child.stdin.write(dump([job("a", PRE)]).encode() + b"---\n")
            self.assertTrue(select.select([child.stdout], [], [], 60)[0])
            self.assertIn(b"sync-wave", child.stdout.read(4096))
            child.stdin.close()
            self.assertEqual((child.stdout.read(), child.wait()), (b"---\n", 0))


class Terminal(Test):
    def on_terminal(self, *args, env=None):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
        env = {**self.env, **(env or {})}
        done = subprocess.run([PROGRAM, *args], env=env, cwd=self.folder, timeout=60, **streams)
        shown = os.read(ours, 65536).decode()
        os.close(theirs)
        return done.returncode, shown

    def test_it_does_not_wait_for_a_keyboard(self):
        status, shown = self.on_terminal()
        self.assertEqual((status, shown[:16]), (2, "Usage: hook2wave"))

    def test_colour_needs_a_terminal_and_no_objection(self):
        demo = ROOT / "examples/demo/input.yaml"
        self.assertIn("\033[", self.on_terminal("explain", demo)[1])
        self.assertNotIn("\033", self.on_terminal("explain", demo, env={"NO_COLOR": "1"})[1])
        self.assertNotIn("\033", self.hook2wave("", "explain", demo).stdout)

    def test_explain_fits_the_width(self):
        for columns in (60, 80, 120):
            text = self.hook2wave(
                "", "explain", ROOT / "examples/webhook/input.yaml", env={"COLUMNS": str(columns)}
            )
            self.assertLessEqual(max(map(len, text.stdout.splitlines())), columns)


class Reports(Test):
    NAME = 'a\033[2J"|<b>`\n```\n@all\u202e'

    def test_names_stay_text_in_every_format(self):
        release = [job(self.NAME, PRE, "high")]
        for command in (
            ["explain"],
            ["check"],
            ["explain", "-o", "markdown"],
            ["check", "-o", "markdown"],
            [],
        ):
            done = self.hook2wave(release, *command, status=None)
            shown = done.stdout if command else done.stderr
            self.assertNotRegex(shown, "[\033\u202e]")
            if "markdown" in command:
                prose = re.sub(r"(?ms)^ *```yaml$.*?^ *```$", "", shown)
                self.assertNotRegex(prose, r'"\|<b>|@all')
                self.assertEqual(len(re.findall(r"(?m)^```$", shown)), command[0] == "explain")
        plan = json.loads(self.hook2wave(release, "explain", "-o", "json").stdout)
        self.assertEqual(plan["resources"][0]["name"], self.NAME)


class SmallFaults(Test):
    def test_an_input_in_the_output_folder_is_refused(self):
        self.write("d/shop.yaml", dump([app()]))
        self.refuses("hold the app twice", "", "--output-dir", "d", "d")
        self.hook2wave([app()], "--output-dir", "own")
        self.hook2wave("", "--output-dir", "own", "own")

    def test_help_explains_a_finding(self):
        text = self.hook2wave("", "--help", "late-need").stdout
        self.assertRegex(text, r"(?s)^late-need: .*What the rewrite does: .*Safe to ignore: ")
        for finding in FINDINGS:
            text = self.hook2wave("", "--help", finding.id, env={"COLUMNS": "72"}).stdout
            self.assertNotRegex(text, r"`|##|\]\(|\*\*")
            prose = [line for line in text.splitlines() if not line.startswith("    ")]
            self.assertLessEqual(max(map(len, prose)), 72)
        self.assertIn(
            "sync-options: Prune=false\n", self.hook2wave("", "--help", "pruned-hook").stdout
        )
        self.refuses('did you mean "late-need"', "", "--help", "late-ned")

    def test_a_command_s_help_starts_with_its_own_usage(self):
        text = self.hook2wave("", "diff", "--help").stdout
        self.assertEqual(text.splitlines()[0], "Usage: hook2wave diff [OPTIONS] OLD NEW")

    def test_sarif_has_what_code_scanning_asks_for(self):
        (run,) = json.loads(self.hook2wave("", "check", "-o", "sarif", status=1).stdout)["runs"]
        self.assertTrue(all(result["locations"] for result in run["results"]))
        for entry in run["tool"]["driver"]["rules"]:
            self.assertTrue(entry["fullDescription"]["text"] and entry["help"]["text"])
            self.assertIn("Safe to ignore: ", entry["help"]["markdown"])

    def test_a_function_s_results_name_the_api_version(self):
        call = {"kind": "ResourceList", "items": [secret("x", "pre-install")]}
        (answer,) = load(self.hook2wave([call]).stdout)
        self.assertIn(
            "v1", [result.get("resourceRef", {}).get("apiVersion") for result in answer["results"]]
        )

    def test_releases_are_ranked_by_consequence(self):
        self.write("a.yaml", dump([thing("ConfigMap", f"c{i}", PRE) for i in range(3)]))
        self.write("b.yaml", dump([secret("x"), job("a", PRE, pod=mounts("x"))]))
        report = self.hook2wave(
            "", "check", "--as-is", "--each", "-ojson", "a.yaml", "b.yaml", status=1
        )
        self.assertEqual(
            [r["verdict"] for r in json.loads(report.stdout)["releases"]], ["broken", "fine"]
        )

    def test_the_corrections_of_one_id_are_one_line(self):
        release = [
            secret("x"),
            secret("y"),
            job("a", PRE, pod=mounts("x")),
            job("b", PRE, 1, pod=mounts("y")),
        ]
        (line,) = (
            line
            for line in self.hook2wave(release, "check").stdout.splitlines()
            if "late-need" in line
        )
        self.assertIn("(and 1 more)", line)
