"""`audit`, with folders of manifests and a script in Helm's place. tests/helm has the real one."""

import contextlib
import json
import os
import signal
import subprocess
import time
from pathlib import Path

import yaml

from releases import PRE, app, application, crd, job, mounts, script, secret, thing
from support import PROGRAM, Test, dump

URL = "https://git.example.com/deployments.git"
RELEASES = {
    "fine": [app()],
    "hangs": [secret("x"), job("a", PRE, pod=mounts("x"))],
    "reruns": [app(), job("a", "pre-install", container=script("kubectl create secret tls key"))],
    "gates": [secret("x"), app(), job("a", "pre-upgrade", pod=mounts("x"))],
    "twice": [app(container={"env": [{"name": "A"}] * 2})],
    "null": [app(meta={"labels": {"a": None}})],
}


def from_git(name, path=None, **source):
    source = {"repoURL": URL, "path": path or name, **source}
    return application(name, source=source, destination={"name": name, "namespace": "demo"})


class Audit(Test):
    def setUp(self):
        super().setUp()
        for name, release in RELEASES.items():
            self.write(f"repo/{name}/all.yaml", dump(release))
        self.write("repo/chart/Chart.yaml", "name: chart")

    def helm(self, text):
        self.write("bin/helm", f"#!/bin/sh\n{text}\n").chmod(0o755)
        self.env["HOOK2WAVE_HELM"] = str(self.folder / "bin/helm")

    def rows(self, apps, *args, status=1, **options):
        done = self.hook2wave(
            apps, "audit", "-o", "json", *(args or ["--repo", "repo"]), status=status, **options
        )
        self.assertEqual(list(self.temp.iterdir()), [])
        return {row["name"]: row for row in json.loads(done.stdout)["applications"]}

    def test_a_narrow_terminal_gets_each_cause_under_its_row(self):
        apps = [from_git(name) for name in RELEASES]
        for columns, is_under in ((60, True), (200, False)):
            said = self.hook2wave(
                apps, "audit", "--repo", "repo", status=1, env={"COLUMNS": str(columns)}
            ).stdout
            self.assertEqual("\n         Job/a precedes its dependency\n" in said, is_under)
            self.assertIn("Job/a precedes its dependency", said)
            prose = [line for line in said.splitlines() if not line.startswith("    ")]
            self.assertLessEqual(max(map(len, prose)), columns)

    def test_each_gets_a_verdict_and_the_smallest_step_worst_first(self):
        rows = self.rows([from_git(name) for name in RELEASES])
        self.assertEqual(
            [(name, row["verdict"], row["advice"], row["changed"]) for name, row in rows.items()],
            [
                ("gates", "broken", "commit", 9),
                ("hangs", "broken", "commit", 2),
                ("reruns", "harmful", "commit", 9),
                ("null", "drifts", "application", 0),
                ("twice", "drifts", "manual", 0),
                ("fine", "fine", None, 0),
            ],
        )
        self.assertEqual(rows["hangs"]["resources"], 2)
        self.assertIn("late-need", [finding["id"] for finding in rows["hangs"]["findings"]])

    def test_a_row_says_when_it_strikes_and_what_was_assumed(self):
        self.write("repo/both/all.yaml", dump([*RELEASES["hangs"], job("schema")]))
        apps = [from_git(name) for name in ("hangs", "reruns", "both", "fine")]
        rows = self.rows(apps)
        self.assertEqual(
            {name: row["when"] for name, row in rows.items()},
            {"hangs": "install", "reruns": "every-sync", "both": "upgrade", "fine": None},
        )
        self.assertIn("Argo CD 3", rows["fine"]["assumed"])
        self.assertIsNone(self.rows([*apps, thing("ConfigMap", "argocd-cm")])["fine"]["assumed"])

    def test_manifests_that_are_written_by_hand_get_an_annotation_and_no_rule(self):
        self.write("repo/job/all.yaml", dump([job("schema")]))
        row = self.rows([from_git("job")])["job"]
        self.assertEqual(row["advice"], "manual")
        edit = yaml.safe_load(row["findings"][0]["remedy"])["metadata"]
        self.write("repo/job/.hook2wave-files", "hook2wave-files 1\n")
        self.assertEqual(self.rows([from_git("job")])["job"]["advice"], "commit+manual")
        self.write("repo/job/all.yaml", dump([job("schema", notes=edit["annotations"])]))
        self.rows([from_git("job")], status=0)

    def test_only_an_app_with_work_left_gets_a_section(self):
        apps = [from_git(name) for name in ("fine", "twice", "missing")]
        text = self.hook2wave(apps, "audit", "--repo", "repo", status=2).stdout
        sections = [part.split()[0].rstrip(":") for part in text.split("\n\n")[1:]]
        self.assertEqual({"fine", "twice", "missing"} & set(sections), {"twice", "missing"})

    def test_a_folder_is_skipped_for_jsonnet_and_for_no_other_file(self):
        self.write("repo/fine/README.md", "Not: a: manifest")
        self.write("repo/hangs/main.jsonnet", "{}")
        rows = self.rows([from_git("fine"), from_git("hangs")], status=2)
        self.assertEqual([rows[name]["verdict"] for name in ("fine", "hangs")], ["fine", "skipped"])

    def test_the_table_has_whole_names_and_keeps_control_codes_out(self):
        self.write(
            "repo/long/all.yaml",
            dump([secret("x"), job("j" * 63 + "\x1b[2J", PRE, pod=mounts("x"))]),
        )
        apps = [from_git("n" * 50 + "\x1b", "long"), from_git("büro", "hangs")]
        apps += map(from_git, RELEASES)
        text = self.hook2wave(apps, "audit", "--repo", "repo", status=1).stdout
        rows = {line[21:].split()[0]: line for line in text.split("\n\n")[0].splitlines()}
        self.assertIn(f"Job/{'j' * 63}", rows.pop("n" * 50 + "\\u001b"))
        self.assertEqual(rows["büro"].replace("büro ", "hangs"), rows["hangs"])
        self.assertLessEqual(max(map(len, rows.values())), 100)
        self.assertNotIn("\x1b", text)
        self.assertIn(
            "| broken | install | hangs |",
            self.hook2wave(apps, "audit", "--repo=repo", "-omarkdown", status=1).stdout,
        )

    def test_the_exit_status(self):
        self.rows([from_git("fine")], status=0)
        foreign = from_git("other", plugin={"name": "cdk8s"}, path="fine")
        for apps, status in [(["fine"], 0), (["hangs"], 1), (["fine", "missing"], 2), ([], 2)]:
            apps = [foreign, *map(from_git, apps)]
            self.rows(apps, status=2)
            self.rows(apps, "--repo=repo", "--allow-skipped", status=status)
        self.assertIn("--repo", self.rows([from_git("fine")], "-q", status=2)["fine"]["error"])
        self.refuses("no Application", [app()], "audit")
        self.refuses("is no folder", [from_git("fine")], "audit", "--repo", "missing")
        self.refuses("--jobs needs", [from_git("fine")], "audit", "--jobs", "0")

    def test_a_url_is_the_same_however_it_is_spelled(self):
        for url in ("git@git.example.com:deployments", "https://GIT.example.com/deployments/"):
            self.rows([from_git("fine")], "--repo", f"{url}=repo", "--repo", "tmp", status=0)

    def test_a_bad_one_costs_only_its_own_row(self):
        self.write(
            "repo/apps/good.yaml", dump([{"kind": "List", "items": [from_git("fine"), app()]}])
        )
        self.write("repo/apps/cut.yaml", dump([from_git("cut")]) + "  - [\n")
        self.write(
            "repo/apps/odd.yaml",
            dump([application("bare"), from_git("outside", "../.."), from_git("missing")]),
        )
        self.write("repo/chart/templates/app.yaml", dump([from_git("{{ x }}")]))
        rows = self.rows("", "--repo", "repo", "repo", status=2)
        self.assertEqual(rows.pop("fine")["verdict"], "fine")
        self.assertEqual({row["verdict"] for row in rows.values()}, {"failed"})
        self.assertEqual(rows.keys(), {"repo/apps/cut.yaml", "bare", "outside", "missing"})

    def test_a_directory_s_options(self):
        self.write("repo/deep/all.yaml", dump([app()]))
        self.write("repo/deep/sub/a.yaml", dump([secret("a")]))
        self.write("repo/deep/sub/b.json", json.dumps(secret("b")))
        for directory, count in [
            ({}, 1),
            ({"recurse": True}, 3),
            ({"recurse": True, "exclude": "{*.json,x}"}, 2),
            ({"recurse": True, "include": "sub/*"}, 2),
        ]:
            self.assertEqual(
                self.rows([from_git("deep", directory=directory)], status=0)["deep"]["resources"],
                count,
            )

    def test_what_the_application_and_the_config_say_counts(self):
        ignored = [{"group": "apps", "kind": "Deployment", "jsonPointers": ["/metadata/labels"]}]
        mended = from_git("null")
        mended["spec"]["ignoreDifferences"] = ignored
        self.rows([mended], status=0)
        self.rows(
            [from_git("twice")], config={"ignore": [{"finding": "repeated-variable"}]}, status=0
        )

    def test_the_config_in_the_current_folder_counts_for_an_app_that_opts_in(self):
        self.helm(f"cat {self.folder}/repo/twice/all.yaml")
        apps = [
            from_git("chart", helm={"parameters": [{"name": "hook2wave.enabled", "value": "true"}]})
        ]
        self.rows(apps)
        self.write(".hook2wave.yaml", "ignore: [{finding: repeated-variable}]")
        self.rows(apps, status=0)

    def test_the_advice_for_a_field_that_the_api_server_drops_works(self):
        definition = crd()
        definition["spec"]["preserveUnknownFields"] = False
        self.write("repo/crd/all.yaml", dump([definition]))
        own = self.write("app.yaml", dump([from_git("crd")]))
        self.assertEqual(self.rows(own.read_text())["crd"]["advice"], "application")
        for render in (["--repo", "repo"], ["repo/crd"]):
            self.rows(self.hook2wave("", "application", own, *render).stdout, status=0)

    def test_each_source_is_rewritten_on_its_own_in_a_cure(self):
        for name, resource in zip("ab", RELEASES["hangs"], strict=True):
            self.write(f"repo/{name}/all.yaml", dump([resource]))
        for paths, advice, changed in (
            (["a", "b"], "manual", 0),
            (["hangs", "fine"], "commit", 2),
        ):
            sources = [{"repoURL": URL, "path": path} for path in paths]
            row = self.rows([application(sources=sources)])["shop"]
            self.assertEqual(
                (row["verdict"], row["advice"], row["changed"]), ("broken", advice, changed)
            )

    def test_which_values_win(self):
        self.helm(f'echo "$@" >{self.folder}/call; cat >>{self.folder}/call; cat ../fine/all.yaml')
        self.rows(
            [from_git("chart", helm={"values": "a: text", "valuesObject": {"a": "object"}})],
            status=0,
        )
        self.assertRegex((self.folder / "call").read_text(), r'\n\{"a": "object"\}$')
        for file, name in ((".argocd-source.yaml", "all"), (".argocd-source-chart.yaml", "own")):
            self.write(f"repo/chart/{file}", f"helm: {{releaseName: {name}}}")
            self.rows([from_git("chart", helm={"releaseName": "first"})], status=0)
            self.assertIn(f"--name-template {name} ", (self.folder / "call").read_text())

    def test_an_error_stays_text_in_markdown(self):
        self.helm("echo '<img src=x> [a](b)' >&2; exit 1")
        text = self.hook2wave(
            [from_git("chart")], "audit", "--repo=repo", "-omarkdown", status=2
        ).stdout
        self.assertIn("img src", text)
        self.assertNotRegex(text, r"(?<!\\)<img|(?<!\\)\[a")

    def test_a_missing_values_file_is_named(self):
        error = self.rows([from_git("chart", helm={"valueFiles": ["gone.yaml"]})], status=2)[
            "chart"
        ]["error"]
        self.assertIn("gone.yaml", error)

    def test_helm_s_message_is_shown_without_credentials(self):
        self.write("repo/chart/prod.yaml", "db: {password: from-a-file, host: db.example.com}")
        self.helm(
            "echo 'Error: hunter22 from-a-file inline-key db.example.com "
            "https://me:pw@example.com/x' >&2; exit 1"
        )
        helm = {
            "valueFiles": ["prod.yaml"],
            "parameters": [{"name": "auth.token", "value": "hunter22"}],
            "valuesObject": {"apiKey": "inline-key"},
        }
        error = self.rows([from_git("chart", helm=helm)], status=2)["chart"]["error"]
        self.assertIn("Error: *** *** *** db.example.com https://***@example.com/x", error)

    def test_helm_is_told_of_an_upgrade_however_the_app_says_so(self):
        self.helm(f'echo "$@" >> {self.folder}/calls; cat {self.folder}/repo/fine/all.yaml')
        self.write("repo/configured/Chart.yaml", "name: chart")
        self.write("repo/configured/.hook2wave.yaml", "operation: upgrade")
        helm = {"parameters": [{"name": "hook2wave.operation", "value": "upgrade"}]}
        plugin = {"name": "hook2wave", "parameters": [{"name": "operation", "string": "upgrade"}]}
        for source, count in [
            (from_git("chart"), 0),
            (from_git("chart", helm=helm), 2),
            (from_git("chart", plugin=plugin), 2),
            (from_git("configured"), 2),
            (from_git("configured", plugin={"name": "hook2wave"}), 2),
        ]:
            calls = self.write("calls", "")
            self.rows([source], status=0)
            self.assertEqual(calls.read_text().count("--is-upgrade"), count, source)

    def test_a_values_file_must_be_inside_the_checkout(self):
        self.write("outside.yaml", "a: b")
        self.helm("exit 0")
        error = self.rows(
            [from_git("chart", helm={"valueFiles": ["../../outside.yaml"]})], status=2
        )["chart"]["error"]
        self.assertIn("outside the repository", error)

    def start_slow_helm(self):
        self.helm(
            f"sleep 100 & echo $! >{self.folder}/pid.new; "
            f"mv {self.folder}/pid.new {self.folder}/pid; wait"
        )

    def assert_helm_has_ended(self):
        status = Path(f"/proc/{(self.folder / 'pid').read_text().strip()}/stat")
        for _ in range(100):
            with contextlib.suppress(OSError):
                if ") Z " not in status.read_text():
                    time.sleep(0.05)
                    continue
            return
        self.fail("it is still running")

    def test_a_render_has_a_time_limit(self):
        self.start_slow_helm()
        rows = self.rows(
            [from_git("chart"), from_git("fine")], "--repo=repo", "--timeout=2", status=2
        )
        self.assertIn("--timeout", rows["chart"]["error"])
        self.assertEqual(rows["fine"]["verdict"], "fine")
        self.assert_helm_has_ended()

    def start(self, *args):
        process = subprocess.Popen(
            [PROGRAM, *args], cwd=self.folder, env=self.env, stderr=subprocess.DEVNULL
        )
        self.addCleanup(process.kill)
        while not (self.folder / "pid").exists() and process.poll() is None:
            time.sleep(0.02)
        return process

    def test_an_interrupt_leaves_no_process_and_no_folder(self):
        self.start_slow_helm()
        process = self.start(
            "audit", "--repo=repo", self.write("apps.yaml", dump([from_git("chart")]))
        )
        process.terminate()
        self.assertEqual(process.wait(), -signal.SIGTERM)
        self.assert_helm_has_ended()
        self.assertEqual(list(self.temp.iterdir()), [])

    def test_helm_ends_with_a_wrapper_that_is_killed(self):
        self.helm(
            f"echo $$ >{self.folder}/pid.new; "
            f"mv {self.folder}/pid.new {self.folder}/pid; exec sleep 100"
        )
        process = self.start("helm", "template", "repo/chart", "--set", "hook2wave.enabled=true")
        process.kill()
        process.wait()
        self.assert_helm_has_ended()

    def test_a_terminal_shows_progress(self):
        ours, theirs = os.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        command = [
            PROGRAM,
            "audit",
            "--repo=repo",
            self.write("apps.yaml", dump([from_git(name, "fine") for name in "ab"])),
        ]
        subprocess.run(
            command,
            cwd=self.folder,
            env=self.env,
            stdout=subprocess.DEVNULL,
            stderr=theirs,
            check=True,
        )
        self.assertIn(b"0 of 2 apps", os.read(ours, 1000))

    def test_one_bad_file_of_a_folder_costs_only_its_own_row(self):
        self.write("apps/a.yaml", "").write_bytes("cut off".encode("utf-16")[:-1])
        self.write("apps/b.yaml", dump([from_git("fine")]))
        self.write("apps/c.yaml", dump([from_git(None, "fine")]))
        self.write("apps/d.yaml", "apiVersion: argoproj.io/v1alpha1\nkind: Rollout\n{")
        self.write("apps/e.yaml", "kind: Application\n{")
        lookalike = from_git("other") | {"apiVersion": "app.k8s.io/v1", "note": "argoproj.io/v1"}
        self.write(
            "apps/f.yaml",
            dump([lookalike, from_git("project") | {"kind": "AppProject", "note": "Application"}]),
        )
        rows = self.rows("", "--repo", "repo", "apps", status=2)
        self.assertEqual(
            {name: row["verdict"] for name, row in rows.items()},
            {"apps/a.yaml": "failed", "apps/c.yaml": "failed", "fine": "fine"},
        )
        self.refuses("cannot open", "", "audit", "--repo", "repo", "missing.yaml")

    def test_a_checkout_may_have_an_equals_sign_or_a_colon_in_its_name(self):
        for name in ("a=b", "a:b", "a=b:c"):
            (self.folder / name).symlink_to("repo")
            rows = self.rows([from_git("fine")], "--repo", name, status=0)
            self.assertEqual(rows["fine"]["verdict"], "fine")

    def test_the_last_line_counts_each_verdict_once(self):
        apps = [from_git(name) for name in ("gates", "hangs", "null", "fine")]
        done = self.hook2wave(apps, "audit", "--repo", "repo", status=1)
        self.assertEqual(
            done.stdout.splitlines()[-1],
            "Judged 4 of 4 apps: 2 broken, 1 drifts, 1 fine.",
        )
        done = self.hook2wave([apps[-1], from_git("gone")], "audit", "--repo", "repo", status=2)
        self.assertIn("\nJudged 1 of 2 apps: 1 failed, 1 fine.\n", done.stdout)
