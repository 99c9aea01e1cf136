"""The scripts of the GitHub Action and the GitLab job, with a stand-in for `gh` and `curl`."""

import shutil

import yaml

from fleets import PullRequest, deployed
from releases import CLAIM, app, thing
from support import ROOT

EXAMPLE = ROOT / "examples/gitops"
# Logs its arguments and the file that it is to send. Asked for comments, it prints $IDS.
CLIENT = """#!/bin/sh
case "$*" in *--paginate*) exec printf %s "$IDS" ;; esac
echo "$@" >>"$CALLS"
for word; do case $word in body*@*) cat "${word#*@}" >>"$CALLS" ;; esac; done
"""


class Jobs(PullRequest):
    def setUp(self):
        super().setUp()
        for name in ("gh", "curl"):
            self.write(f"bin/{name}", CLIENT).chmod(0o755)
        self.env["PATH"] = f"{self.folder}/bin:{self.env['PATH']}"
        self.put("fine", app(), thing(CLAIM, "data"))
        self.put("apps", deployed("shop"))
        self.commit()
        self.git("switch", "--create", "proposal")
        self.put("fine", app())
        self.commit()

    def run_action(self, status, base="", arguments=None, **env):
        workflow = yaml.safe_load((EXAMPLE / "github-actions.yaml").read_text())
        given = workflow["jobs"]["audit"]["steps"][-1]["with"]
        context = {
            "inputs.arguments": arguments or given["arguments"],
            "inputs.base": base,
            "inputs.token": "a-token",
            "github.event.pull_request.number": "7",
        }
        env |= {
            "GITHUB_ACTION_PATH": str(ROOT / "config/action"),
            "GITHUB_STEP_SUMMARY": str(self.write("summary", "")),
            "GITHUB_REPOSITORY": "team/fleet",
            "GITHUB_JOB": "audit",
            "RUNNER_TEMP": str(self.folder),
        }
        steps = yaml.safe_load((ROOT / "config/action/action.yml").read_text())["runs"]["steps"]
        self.write("calls", "")
        for step, expected in zip(steps, (status, 0), strict=True):
            own = {name: context[text.strip("${} ")] for name, text in step["env"].items()}
            self.call("bash", "-ec", step["run"], cwd=self.repo, env=env | own, status=expected)
        return self.calls()

    def merge(self):
        self.git("switch", "--detach", "main")
        self.git("merge", "--no-ff", "--no-edit", "proposal")

    def test_the_action_fails_on_a_danger_and_keeps_one_comment(self):
        self.merge()
        first = self.run_action(1)
        self.assertIn("POST repos/team/fleet/issues/7/comments", first)
        self.assertRegex(first, r"(?s)<!-- hook2wave audit -->.*Danger\*\* in shop")
        self.assertIn("Danger", (self.folder / "summary").read_text())
        again = self.run_action(0, base="proposal", IDS="12\n13\n")
        self.assertIn("PATCH repos/team/fleet/issues/comments/12 ", again)
        self.assertNotIn("Danger", again)

    def test_the_action_takes_no_other_commit_for_the_base(self):
        self.assertIn("could not be made", self.run_action(2))

    def test_an_argument_of_the_action_stays_text(self):
        name = "my $(touch ran) *"
        shutil.move(self.repo / "apps", self.repo / name)
        self.assertIn("| shop | added |", self.run_action(0, "main", f"--allow-skipped\n{name}\n"))
        self.assertFalse((self.repo / "ran").exists())

    def test_the_gitlab_job(self):
        command = yaml.safe_load((EXAMPLE / "gitlab-ci.yaml").read_text())["audit"]["script"][-1]
        (self.repo / "ci").mkdir()
        shutil.copy(EXAMPLE / "gitlab-audit.sh", self.repo / "ci")
        env = {
            "CI_MERGE_REQUEST_DIFF_BASE_SHA": self.git("rev-parse", "main"),
            "CI_API_V4_URL": "https://git.example.com/api",
            "CI_PROJECT_ID": "3",
            "CI_MERGE_REQUEST_IID": "7",
            "REVIEW_TOKEN": "a-token",
        }
        self.call("sh", "-c", command, cwd=self.repo, env=env, status=1)
        self.assertRegex(self.calls(), r"(?s)/3/merge_requests/7/notes.*Danger\*\* in shop")
