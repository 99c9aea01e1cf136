"""`audit --base`, with a script in Helm's place. tests/helm has the real tools."""

import shutil

from checkout import source, through_wrapper
from fleets import HANGS, PullRequest, app_set, deployed, git, listed, settings
from releases import (
    CLAIM,
    OPTIONS,
    PRE,
    app,
    application,
    job,
    mounts,
    secret,
    thing,
    variable,
)
from support import dump

NEXT = app(container={"image": "app:2"})
FINALIZER = "resources-finalizer.argocd.argoproj.io"


def in_cluster(name, path, namespace="demo"):
    destination = {"name": "in-cluster", "namespace": namespace}
    return application(name, source=source(path), destination=destination)


class WhatChanges(PullRequest):
    def test_only_an_app_that_reads_a_changed_file_is_rendered(self):
        for name in "abc":
            self.chart([app()], name)
        self.put("apps", *(deployed(name, name) for name in "abc"), deployed("old", "hangs"))
        self.commit()
        self.assertEqual(self.changed(), {})
        self.assertEqual(self.calls(), "")
        self.chart([NEXT], "b")
        self.assertEqual(self.changed(), {"b": "changed"})
        self.assertEqual({line.split()[3] for line in self.calls().splitlines()}, {"b"})
        (change,) = self.last["b"]["changes"]
        self.assertEqual((change["action"], change["name"]), ("update", "app"))

    def test_a_change_that_renders_the_same_is_not_shown(self):
        generated = thing("Secret", "key", stringData={"password": "RANDOM"})
        self.chart([app(container=variable("A", "RANDOM")), generated, job("a", PRE)])
        self.put("apps", deployed("shop", "chart"))
        self.commit()
        self.write("repo/chart/README.md", "Words.")
        self.assertEqual(self.changed(), {})

    def test_a_hook_that_changes_or_goes_is_shown(self):
        self.put("fine", app(), job("a", PRE))
        self.put("apps", deployed("shop"))
        self.commit()
        self.put("fine", app(), job("a", PRE, container={"image": "app:2"}))
        self.assertIn("1 to run, but no automatic sync", self.review().stdout)
        self.put("fine", app())
        self.assertEqual(self.changed(), {"shop": "changed"})

    def test_a_set_s_generator_adds_and_removes(self):
        self.put("sites/a", app())
        self.put("sites/b", app())
        by_folder = git(directories=[{"path": "sites/*"}])
        self.put("apps", app_set(by_folder, name="{{path.basename}}", path="{{path}}"))
        self.commit()
        shutil.move(self.repo / "sites/b", self.repo / "sites/c")
        self.assertEqual(self.changed(), {"b": "removed", "c": "added"})
        self.assertEqual([c["action"] for c in self.last["c"]["changes"]], ["create"])

    def test_the_children_of_an_unchanged_parent_are_found(self):
        self.chart([deployed("shop"), deployed("old", "hangs")], "root")
        self.put("apps", deployed("root", "root"))
        self.commit()
        self.put("fine", NEXT)
        self.assertEqual(self.changed(), {"shop": "changed"})

    def test_a_parent_in_argo_cd_s_namespace_is_rendered_whatever_its_files_say(self):
        self.chart([], "root")
        self.write("repo/root/install", dump([deployed("shop")]).replace("Application", "KIND"))
        self.write("bin/helm", "#!/bin/sh\nsed s/KIND/Application/ install")
        self.put("apps", in_cluster("root", "root", "argocd"))
        self.commit()
        self.put("fine", NEXT)
        self.assertEqual(self.changed(), {"shop": "changed"})

    def test_an_application_s_own_settings_count(self):
        self.put("apps", deployed("shop"))
        self.commit()
        self.put("apps", application(source=source("fine"), syncPolicy={"automated": {}}))
        self.assertEqual(self.changed(), {"shop": "changed"})

    def test_each_revision_has_its_own_config_and_settings(self):
        self.put("fine", thing("Schedule", "daily", spec={"template": {}}))
        self.put("apps", deployed("backups"), deployed("old", "hangs"))
        config = self.write("repo/.hook2wave.yaml", "ignore: [{finding: late-need}]")
        self.commit()
        config.unlink()
        self.assertEqual(self.changed(status=1), {"old": "changed"})
        self.commit()
        self.put("apps/argocd", settings({"application.resourceTrackingMethod": "label"}))
        self.assertEqual(self.changed(status=1), {"backups": "changed"})

    def test_a_config_that_the_app_s_own_extends_counts(self):
        self.chart([app()])
        self.write("repo/chart/.hook2wave.yaml", "extends: ../shared.yaml")
        shared = self.write("repo/shared.yaml", "rules: []")
        self.put("apps", application(source=through_wrapper()))
        self.commit()
        shared.write_text("rules: [{match: {kind: Deployment}, wave: 3}]")
        self.assertEqual(self.changed(), {"shop": "changed"})

    def test_apps_from_a_pipe_are_the_same_on_both_sides(self):
        self.commit()
        self.put("fine", NEXT)
        apps = dump([deployed("shop"), deployed("old", "hangs")])
        self.assertEqual(self.changed(paths=(), input=apps), {"shop": "changed"})

    def test_a_fleet_that_is_new_is_added_whole(self):
        self.commit()
        self.put("apps", deployed("shop"))
        self.assertEqual(self.changed(), {"shop": "added"})


class TheGate(PullRequest):
    def setUp(self):
        super().setUp()
        self.put("apps", deployed("shop"))

    def status_of(self, old, new):
        self.put("fine", *old)
        self.commit()
        self.put("fine", *new)
        return self.review(status=None).returncode

    def test_what_is_new_fails_it(self):
        second = job("b", PRE, pod=mounts("y"))
        for old, new in (
            ([app(), thing(CLAIM, "data")], [app()]),
            ([app()], [app(), *HANGS]),
            (HANGS, [*HANGS, secret("y"), second]),
            ([job("schema")], [job("schema", container={"image": "app:2"})]),
            ([app()], []),
        ):
            self.assertEqual(self.status_of(old, new), 1, new)

    def test_old_faults_pass_it(self):
        def migration(version):
            return job(f"migrate-{version}", PRE, pod=mounts("x"))

        for old, new in (
            ([*HANGS, app()], [*HANGS, NEXT]),
            ([secret("x"), migration("1-0")], [secret("x"), migration("1-1")]),
            ([job("a", "pre-install"), app()], [job("a", "pre-install"), NEXT]),
            (HANGS, [secret("x")]),
        ):
            self.assertEqual(self.status_of(old, new), 0, new)
            self.assertEqual(self.changed(), {"shop": "changed"})
            self.assertFalse([f for f in self.last["shop"]["findings"] if f["new"]])

    def test_a_removed_app_is_a_danger_if_its_data_goes_with_it(self):
        kept = thing(CLAIM, "data", notes={OPTIONS: "Delete=false"})
        child = deployed("db", "db")
        final = child | {"metadata": {"name": "db", "finalizers": [FINALIZER]}}
        preserving = {"syncPolicy": {"preserveResourcesOnDeletion": True}}
        self.put("apps", deployed("root", "children"))
        for before, after, claim, status in (
            (final, app(), thing(CLAIM, "data"), 1),
            (final, app(), kept, 0),
            (child, app(), thing(CLAIM, "data"), 0),
            *(
                (
                    app_set(listed("db"), path="db", **policy),
                    app_set(listed(), path="db", **policy),
                    thing(CLAIM, "data"),
                    int(not policy),
                )
                for policy in ({}, preserving)
            ),
        ):
            self.put("db", claim)
            self.put("children", before)
            self.commit()
            self.put("children", after)
            self.assertEqual(self.changed(status=status)["db"], "removed", before)

    def test_an_object_that_an_unchanged_app_has_already(self):
        self.put("other", thing("ConfigMap", "own"))
        self.put("apps", in_cluster("blue", "fine"), in_cluster("green", "other"))
        self.commit()
        self.put("other", thing("ConfigMap", "own"), app())
        self.assertEqual(self.changed(status=1), {"green": "changed", "blue": "unchanged"})
        self.commit()
        self.put("other", thing("ConfigMap", "more"), app())
        self.assertEqual(self.changed(), {"green": "changed"})

    def test_a_delete_hook_whose_finalizers_an_unchanged_parent_removes(self):
        child = deployed("shop") | {"metadata": {"name": "shop", "finalizers": [FINALIZER]}}
        self.put("children", child)
        self.put("apps", deployed("root", "children"))
        self.commit()
        self.put("fine", app(), job("bye", "post-delete"))
        self.assertEqual(self.changed(status=1), {"root": "unchanged", "shop": "changed"})

    def test_a_changed_app_that_cannot_be_judged_is_not_green(self):
        self.put("foreign", app())
        self.put("apps", deployed("shop"), deployed("cdk", "foreign", plugin={"name": "cdk8s"}))
        self.commit()
        self.assertIn("1 more cannot be rendered here", self.review().stdout)
        self.put("foreign", NEXT)
        self.assertEqual(self.changed(status=2), {"cdk": "changed"})
        self.review("--allow-skipped")
        self.write("repo/fine/all.yaml", "apiVersion: v1\nkind: Secret\nmetadata: [")
        self.review("--allow-skipped", status=2)

    def test_a_set_that_cannot_be_expanded_reads_all_that_its_path_may_be(self):
        self.put("sites/a", app())
        self.put("apps", deployed("shop"), app_set({"scmProvider": {}}, path="sites/{{name}}"))
        self.commit()
        self.put("fine", NEXT)
        self.assertEqual(self.changed(), {"shop": "changed"})
        self.put("sites/a", NEXT)
        self.assertEqual(self.changed(status=2), {"set": "changed", "shop": "changed"})

    def test_a_fleet_of_which_nothing_can_be_rendered_is_not_green(self):
        self.commit()
        self.refuses("pass --repo", "", "audit", "--base=HEAD", "apps", cwd=self.repo)

    def test_another_target_revision_is_not_taken_for_no_change(self):
        self.commit()
        self.put("apps", deployed("shop", targetRevision="v2"))
        self.assertIn('from "HEAD" to "v2"', self.review(status=2).stdout)

    def test_a_parent_that_fails_has_not_removed_its_children(self):
        self.put("apps", app_set(listed("a")))
        self.commit()
        self.put("apps", app_set({"list": "a"}))
        self.assertEqual(self.changed(status=2), {"set": "changed"})


class TheCheckout(PullRequest):
    def setUp(self):
        super().setUp()
        self.put("apps", deployed("shop"))
        self.commit()

    def test_neither_it_nor_its_index_is_touched(self):
        def snapshot():
            files = (path for path in self.repo.rglob("*") if path.is_file())
            return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}

        self.git("config", "core.splitIndex", "true")
        self.write("repo/.git/hooks/post-index-change", "#!/bin/sh\ntouch ran").chmod(0o755)
        self.put("fine", NEXT)
        before = snapshot()
        self.assertEqual(self.changed(), {"shop": "changed"})
        self.assertEqual(snapshot(), before)

    def test_a_missing_revision_gets_its_cure(self):
        self.commit()
        self.git("clone", "--depth=1", f"file://{self.repo}", self.folder / "shallow")
        for folder, cure in ((self.folder / "shallow", "fetch-depth: 0"), (self.repo, "git fetch")):
            self.refuses(cure, "", "audit", "--base=HEAD~5", "--repo=.", "apps", cwd=folder)
        self.refuses("no revision", "", "audit", "--base=--all", "apps", cwd=self.repo)
        shutil.rmtree(self.repo / ".git")
        self.refuses("needs a Git checkout", "", "audit", "--base=HEAD", "apps", cwd=self.repo)

    def test_what_an_archive_would_leave_out_is_there(self):
        self.write("repo/.gitattributes", "fine export-ignore")
        self.commit()
        self.assertEqual(self.changed(), {})

    def test_it_may_be_another_folder_or_have_a_submodule(self):
        self.put("lib/base", app())
        self.git("init", "lib")
        for step in (("add", "--all"), ("commit", "--message", "Add a base")):
            self.git(*step, cwd=self.repo / "lib")
        self.put("apps", deployed("shop"), deployed("base", "lib/base"))
        self.commit()
        self.put("lib/base", NEXT)
        text = self.hook2wave("", "audit", "--base=HEAD", "--repo=repo", "repo/apps").stdout
        self.assertIn("changed    base  1 to update\n", text)
        self.assertIn("1 added, changed or removed, of 2 apps", text)


class TheComment(PullRequest):
    def test_the_text_fits_a_narrow_terminal(self):
        self.put("fine", app(), thing(CLAIM, "data"))
        self.put("apps", deployed("shop"))
        self.commit()
        self.put("fine", NEXT)
        self.env["COLUMNS"] = "56"
        text = self.review(status=1).stdout
        self.assertLessEqual(max(map(len, text.splitlines())), 56)
        self.assertIn("changed    shop  1 danger\n           1 to prune, 1 to update\n", text)

    def test_dangers_come_first_and_the_rest_is_folded(self):
        self.put("db", app(), thing(CLAIM, "data"))
        self.put("apps", deployed("a|<b>"), deployed("db", "db"))
        self.commit()
        self.put("fine", NEXT)
        self.put("db", app(), *HANGS)
        shown, folded = self.review("-o", "markdown", status=1).stdout.split("<details>")
        marks = ["**Danger** in db: prune", "**Failure** in db", "| db | changed |", "| a\\|"]
        places = [shown.index(mark) for mark in marks]
        self.assertEqual(places, sorted(places))
        self.assertNotIn("<b>", shown + folded)
        self.assertIn("Help: pass the render through hook2wave", folded)

    def test_it_fits_github_however_many_apps_change(self):
        names = [f"{'n' * 200}{number}" for number in range(350)]
        self.put("fine", app(), thing(CLAIM, "data"))
        self.put("apps", app_set(listed(*names)))
        self.commit()
        self.put("fine", app(), *HANGS)
        whole = self.hook2wave("", "audit", "-omarkdown", "--repo=repo", "repo/apps", status=1)
        for text in (self.review("-o", "markdown", status=1).stdout, whole.stdout):
            self.assertLess(len(text), 65000)
            self.assertIn("A comment has no room for", text)
            self.assertEqual(text.count("</details>"), 1)

    def test_a_finding_that_one_template_gives_many_apps_is_shown_once(self):
        self.put("fine", app(container={"env": [{"name": "A"}] * 2}))
        for output in ("text", "markdown"):
            arguments = ("audit", "-o", output, "--repo=repo")
            text = self.hook2wave([app_set(listed(*"abc"))], *arguments, status=1).stdout
            self.assertEqual(text.count("repeated-variable"), 1)
            self.assertIn("repo/fine/all.yaml:2", text)
            self.assertIn("and the like in b, c\n", text)
