"""Full disks, signals, failed allocations and input that is cut off."""

import itertools
import os
import shutil
import signal

from releases import PRE, app, job, mounts, secret, thing
from support import PROGRAM, Test, dump, unsanitized

OLD = [app("a"), app("gone")]
NEW = [app("a", pod=mounts("x")), secret("x", PRE), job("b", PRE)]
SPILLS = dump([thing("Secret", f"s{i}", stringData={"k": "hunter2" * 15000}) for i in range(70)])


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


class Faults(Test):
    def test_a_full_disk(self):
        for args in ([], ["--stream"], ["explain"], ["--help"]):
            with open("/dev/full", "w") as full:
                self.refuses("No space left", NEW, *args, stdout=full)

    def test_a_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.refuses("Broken pipe", NEW, stdout=writer)
        os.close(writer)

    def test_a_missing_or_read_only_temporary_folder(self):
        # Not even root can create a file in /proc.
        for folder in (self.folder / "missing", "/proc"):
            self.refuses("TMPDIR", SPILLS, env={"TMPDIR": str(folder)})
            self.assertIn("sync-wave", self.hook2wave(NEW, env={"TMPDIR": str(folder)}).stdout)

    def test_input_cut_off_inside_quotes_or_brackets(self):
        for tail in ('"hunter2\n    and more"', "'hunter2 ''x'", "{a: [hunter2, {b: c}], d: e}"):
            for length in range(1, len(tail)):
                if not tail[:length].endswith(" '"):
                    text = dump([app()]) + "---\nkind: Secret\ndata:\n  k: " + tail[:length]
                    self.assertNotIn("hunter", self.refuses("never closed", text).stderr)


@unsanitized
class InjectedFaults(Test):
    def each_strike(self, call, effect, release, *args, prepare=lambda: None, env=None):
        """Strikes the first such call, then the second, until a run makes no more."""
        for number in itertools.count(1):
            prepare()
            fault = {
                "LD_PRELOAD": str(PROGRAM.parent / "faults.so"),
                "FAULT": f"{call} {number} {effect}",
            }
            done = self.hook2wave(release, *args, status=None, env={**fault, **(env or {})})
            if not done.stderr.startswith("struck") and "\nstruck" not in done.stderr:
                self.assertEqual(done.returncode, 0)
                self.assertGreater(number, 1)
                return
            yield done

    def test_a_failed_allocation_never_gives_a_wrong_result(self):
        right = self.hook2wave(NEW).stdout
        for done in self.each_strike("alloc", 0, NEW):
            if done.returncode:
                self.assertEqual((done.returncode, done.stdout), (2, ""))
                self.assertIn("memory", done.stderr)
            else:
                self.assertEqual(done.stdout, right)

    def test_a_crash_is_not_taken_for_a_lack_of_memory(self):
        for done in self.each_strike("write", int(signal.SIGSEGV), NEW):
            self.assertEqual(done.returncode, -signal.SIGSEGV)
            self.assertNotIn("memory", done.stderr)

    def test_the_spool_leaves_no_secret_behind(self):
        for effect in (0, signal.SIGTERM, signal.SIGKILL):
            for done in itertools.islice(self.each_strike("write", int(effect), SPILLS), 3):
                self.assertEqual((done.returncode, done.stdout), (-effect or 2, ""))
                self.assertEqual(os.listdir(self.temp), [])

    def test_a_file_is_replaced_whole_or_not_at_all(self):
        path = self.folder / "out/all.yaml"
        right = self.hook2wave(NEW).stdout
        for call, effect, env in [
            ("write", 0, {}),
            ("write", signal.SIGTERM, {}),
            ("write", signal.SIGKILL, {}),
            ("rename", 0, {}),
            ("rename", signal.SIGTERM, {}),
            ("write", 0, {"NO_TMPFILE": "1"}),
            ("write", signal.SIGTERM, {"NO_TMPFILE": "1"}),
        ]:
            strikes = self.each_strike(
                call,
                int(effect),
                NEW,
                "--output-file",
                path,
                env=env,
                prepare=lambda: self.write(path, "old"),
            )
            for done in strikes:
                self.assertEqual(done.returncode, -effect or 2)
                self.assertIn(contents(path.parent), [{"all.yaml": "old"}, {"all.yaml": right}])

    def test_the_next_run_finishes_a_folder(self):
        out = self.folder / "out"
        into = ("--output-dir", out, "--allow-secrets", "--allow-prune")

        def reset():
            shutil.rmtree(out, ignore_errors=True)
            self.hook2wave(OLD, *into)

        reset()
        old = contents(out)
        self.hook2wave(NEW, *into)
        new = contents(out)
        for call, effect in itertools.product(("write", "rename"), (0, signal.SIGKILL)):
            for done in self.each_strike(call, int(effect), NEW, "-q", *into, prepare=reset):
                self.assertEqual(done.returncode, -effect or 2)
                for name, text in contents(out).items():
                    if name.endswith(".yaml"):
                        self.assertIn(text, (old.get(name), new.get(name)))
                # Even a different next render must leave nothing of the interrupted one.
                self.hook2wave(OLD, *into)
                self.assertEqual(contents(out), old)
