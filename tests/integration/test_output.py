"""--output-file and --output-dir."""

import fcntl
import os

from releases import CLAIM, PRE, app, custom, job, secret, thing
from support import Test, dump, load

LEDGER = ".hook2wave-files"


class File(Test):
    def test_it_is_replaced_through_a_link_with_its_permissions(self):
        target = self.write("real/out.yaml", "old")
        target.chmod(0o640)
        (self.folder / "link.yaml").symlink_to(target)
        before = target.stat().st_ino
        self.assertEqual(self.hook2wave([app()], "--output-file", "link.yaml").stdout, "")
        self.assertEqual(
            (target.read_text(), target.stat().st_mode & 0o777), (dump([app()]), 0o640)
        )
        self.assertNotEqual(target.stat().st_ino, before)
        self.assertEqual(os.listdir(target.parent), ["out.yaml"])

    def test_the_input_can_be_the_output(self):
        path = self.write("a.yaml", dump([job("a", PRE)]))
        self.hook2wave("", path, "--output-file", path)
        self.assertIn("sync-wave", path.read_text())

    def test_a_bad_or_empty_render_changes_nothing(self):
        path = self.write("out.yaml", "old")
        self.refuses("never closed", dump([app()]) + '---\n"', "--output-file", path)
        self.refuses("--allow-empty", "# nothing\n", "--output-file", path)
        self.assertEqual(path.read_text(), "old")
        self.hook2wave("", "--output-file", path, "--allow-empty")
        self.assertEqual(path.read_text(), "")

    def test_a_pipe_is_written_to_and_not_replaced(self):
        self.assertEqual(
            self.hook2wave([app()], "--output-file", "/dev/fd/1").stdout, dump([app()])
        )


class Folder(Test):
    def render(self, release, *args):
        self.hook2wave(release, "--output-dir", "a/out", "--allow-secrets", *args)
        return self.files()

    def files(self):
        return {p.name: p for p in sorted((self.folder / "a/out").iterdir()) if p.name != LEDGER}

    def test_names_are_readable_and_never_change(self):
        """Users commit these names."""
        release = [app("shop"), secret("x", meta={"namespace": "demo"}), thing("Widget", "w")]
        release += [
            thing("ClusterRole", "system:x"),
            *[job(None, PRE, meta={"generateName": "a-"})] * 2,
        ]
        names = [
            "clusterrole_system-x+5902757def.yaml",
            "demo_secret_x.yaml",
            "deployment_shop.yaml",
            "job_a-.yaml",
            "job_a-~2.yaml",
            "widget.example.com_w.yaml",
        ]
        self.assertEqual(list(self.render(release)), names)
        self.assertEqual(
            (self.folder / "a/out" / LEDGER).read_text().splitlines(), ["hook2wave-files 1", *names]
        )

    def test_any_name_is_safe(self):
        names = [
            "../x",
            "/x",
            "..",
            "a",
            "A",
            "a_b",
            "a-b",
            "é",
            "x\n",
            "x" * 300,
            "x" * 301,
            "con",
        ]
        release = [thing("Role", name) for name in names] + [
            thing("../Kind", "a", meta={"namespace": ".."})
        ]
        files = self.render(release)
        self.assertEqual(len({name.lower() for name in files}), len(release))
        for name in files:
            self.assertRegex(name, r"^[a-z0-9][-a-z0-9_.+]{1,140}\.yaml$")
        self.assertCountEqual([load(path.read_text())[0] for path in files.values()], release)
        self.assertEqual(os.listdir(self.folder / "a"), ["out"])

    def test_only_what_changed_is_touched(self):
        mine = self.write("a/out/role_mine.yaml", "mine")
        before = {
            n: p.stat().st_ino
            for n, p in self.render([app("same"), app("changed"), app("gone")]).items()
        }
        after = self.render([app("changed", pod={"hostname": "x"}), app("same")])
        self.assertEqual(
            list(after), ["deployment_changed.yaml", "deployment_same.yaml", mine.name]
        )
        self.assertEqual(
            [p.stat().st_ino == before[n] for n, p in after.items()], [False, True, True]
        )
        self.assertEqual(list(self.render("", "--allow-empty")), [mine.name])

    def test_items_of_a_list_get_files_of_their_own(self):
        shared = {"team": "web"}
        items = [
            thing("ConfigMap", name, data={"k": "a\n  b\n"}, meta={"labels": shared})
            for name in "ab"
        ]
        files = self.render([{"kind": "List", "items": [secret("x", PRE), secret("x"), *items]}])
        self.assertEqual([load(p.read_text())[0] for p in files.values()][:2], items)
        self.assertEqual(len(files), 3)

    def test_refusals_leave_the_folder_alone(self):
        self.render([app("kept")])
        self.write("a/out/deployment_mine.yaml", "mine")
        for cause, release in [
            ("--allow-empty", ""),
            ("did not write this file", [app("new"), app("mine")]),
            ("not a Kubernetes resource", [app("new"), {"NOTES": "x"}]),
        ]:
            self.refuses(cause, release, "--output-dir", "a/out")
            self.assertEqual(list(self.files()), ["deployment_kept.yaml", "deployment_mine.yaml"])

    def test_a_resource_that_holds_data_is_removed_only_on_request(self):
        others = [app("a"), app("b")]
        for holder in (
            custom("postgresql.cnpg.io/v1", "Cluster", "x"),
            *(thing(kind, "x") for kind in (CLAIM, "PersistentVolume", "Namespace", "StatefulSet")),
            secret("x"),
        ):
            before = list(self.render([*others, holder]))
            cause = f"hold data, which a sync then prunes: {holder['kind']}/x. "
            self.refuses(cause, others, "--output-dir", "a/out")
            self.refuses("--allow-prune", "", "--output-dir", "a/out", "--allow-empty")
            self.assertEqual(list(self.files()), before)
            self.assertEqual(len(self.render(others, "--allow-prune")), 2)

    def test_more_than_half_is_removed_only_on_request(self):
        release = [app(name) for name in "abcd"]
        self.render(release)
        cause = (
            "3 of the folder's 4 resources, which a sync then prunes: Deployment/b, Deployment/c"
        )
        self.refuses(cause, release[:1], "--output-dir", "a/out")
        self.refuses(
            "4 of the folder's 4", [app(name) for name in "efghi"], "--output-dir", "a/out"
        )
        self.assertEqual(
            self.hook2wave(release[:2], "--output-dir", "a/out").stderr.splitlines(),
            [f"hook2wave: note: removed a/out/deployment_{name}.yaml" for name in "cd"],
        )

    def test_a_folder_that_another_run_is_writing_is_refused(self):
        self.render([app("a-z.0-9")])
        locked = os.open(self.folder / "a/out", os.O_RDONLY)
        self.addCleanup(os.close, locked)
        fcntl.flock(locked, fcntl.LOCK_EX)
        self.refuses("another hook2wave is writing", [app()], "--output-dir", "a/out")
        self.assertEqual(list(self.files()), ["deployment_a-z.0-9.yaml"])

    def test_gates_count_neither_as_removed_nor_as_kept(self):
        seed = job("seed", "post-install")
        self.render([seed, app()])
        self.assertEqual(len(self.render([seed, app()], "--operation=any")), 2)
        self.render([seed, *map(app, "abc")], "--allow-prune")
        self.refuses("3 of the folder's 4 resources", [seed], "--output-dir", "a/out")

    def test_a_file_that_cannot_be_read_may_hold_data(self):
        release = [app(name) for name in "abc"]
        self.render(release)["deployment_c.yaml"].write_text("<<<<<<< ours\na: [\n")
        self.refuses("deployment_c.yaml (which cannot", release[:2], "--output-dir", "a/out")
        self.assertEqual(load(self.render(release)["deployment_c.yaml"].read_text()), release[2:])

    def test_a_stored_folder_of_version_1_opens(self):
        self.write(f"a/out/{LEDGER}", "hook2wave-files 1\r\nrole_old.yaml\r\nrole_missing.yaml\r\n")
        self.write("a/out/role_old.yaml", "old")
        self.assertEqual(list(self.render([app()], "--allow-prune")), ["deployment_app.yaml"])

    def test_a_doubtful_ledger_deletes_nothing(self):
        outside = self.write("a/x_y.yaml", "mine")
        for text in (
            "hook2wave-files 2\n",
            "hook2wave-files 1\n../x_y.yaml\n",
            "hook2wave-files 1\nkustomization.yaml\n",
        ):
            self.write(f"a/out/{LEDGER}", text)
            self.refuses(LEDGER, [app()], "--output-dir", "a/out")
        self.assertEqual((self.files(), outside.read_text()), ({}, "mine"))
