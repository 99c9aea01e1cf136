"""Runs the program under test, in a folder and an environment of the test's own."""

import json
import os
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = Path(os.environ["HOOK2WAVE"])
TOOLS = Path(os.environ["HOOK2WAVE_TOOLS"])
HELM = {4: TOOLS / "main/bin/helm", 3: TOOLS / "helm3/bin/helm"}
AUTHOR = ["-c", "user.name=test", "-c", "user.email=test@example.com"]  # Git has no config here

unsanitized = unittest.skipIf(
    os.environ.get("HOOK2WAVE_SANITIZED"), "the sanitizers bring their own allocator"
)


def load(text):
    return [body for body in yaml.load_all(text, yaml.CSafeLoader) if body]


def dump(resources):
    return yaml.dump_all(resources, Dumper=yaml.CSafeDumper, sort_keys=False, explicit_start=True)


def by_name(text):
    return {f"{r['kind']}/{r['metadata'].get('name')}": r for r in load(text)}


def notes(body):
    return body["metadata"].get("annotations", {})


def with_small_files():
    """As a `preexec_fn`: a write fails past 4 KiB, as on a disk that is nearly full."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))


class Test(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()
        self.temp = self.folder / "tmp"
        self.temp.mkdir()
        self.env = {
            "PATH": f"{PROGRAM.parent}:{os.environ['PATH']}",
            "HOME": str(self.folder),
            "TMPDIR": str(self.temp),
            "COLUMNS": "1000",  # so that a test can look for a whole sentence
        }

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def call(self, *command, input="", status=0, env=None, **options):
        """Without a terminal. A `status` of None accepts any."""
        options = {
            "cwd": self.folder,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
            **options,
        }
        done = subprocess.run(
            [str(part) for part in command],
            input=input,
            text=isinstance(input, str),
            env={**self.env, **(env or {})},
            start_new_session=True,
            timeout=120,
            **options,
        )
        if status is not None:
            self.assertEqual(done.returncode, status, done.stderr)
        return done

    def hook2wave(self, release, *args, config=None, **options):
        """`release` is text or a list of resources, and `config` text or a mapping."""
        if config is not None:
            text = config if isinstance(config, str) else json.dumps(config)
            args = (*args, "--config", self.write("config.yaml", text).name)
        if isinstance(release, list):
            release = dump(release)
        return self.call(PROGRAM, *args, input=release, **options)

    def rewrite(self, release, *args, **options):
        """The output by "Kind/name", having checked that a second pass changes nothing."""
        output = self.hook2wave(release, *args, **options).stdout
        self.assertEqual(self.hook2wave(output, *args, **options).stdout, output)
        return by_name(output)

    def findings(self, release, *args, **options):
        done = self.hook2wave(release, "check", "-o", "json", *args, status=None, **options)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        found = json.loads(done.stdout)["findings"]
        self.assertEqual(done.returncode, int(any(f["severity"] != "note" for f in found)))
        return found

    def refuses(self, cause, release, *args, **options):
        done = self.hook2wave(release, *args, status=2, **options)
        self.assertFalse(done.stdout)
        self.assertIn(cause, done.stderr)
        return done
