"""Configs and an output folder of commit 9308183, which must open whole in every release."""

import shutil

from releases import app
from support import ROOT, Test, load

STORED = ROOT / "tests/stored"


class Stored(Test):
    def setUp(self):
        super().setUp()
        self.out = shutil.copytree(STORED / "folder", self.folder / "out")

    def names(self, folder):
        return sorted(path.name for path in folder.iterdir())

    def test_configs(self):
        configs = list(STORED.glob("configs/*.yaml"))
        self.assertGreater(len(configs), 3)
        for config in configs:
            self.hook2wave("", "--config", config, STORED / "input.yaml")

    def test_files_and_jobs_keep_their_names(self):
        self.hook2wave(
            "", "-c", STORED / "configs/no-hooks.yaml", "--output-dir", "out", STORED / "input.yaml"
        )
        self.assertEqual(self.names(self.out), self.names(STORED / "folder"))

    def test_the_folder_is_read_whole_and_its_files_are_known_as_ours(self):
        self.assertEqual(
            len(load(self.hook2wave("", "out").stdout)),
            len(load((STORED / "input.yaml").read_text())),
        )
        self.hook2wave([app("other")], "--output-dir", "out", "--allow-prune")
        self.assertEqual(self.names(self.out), [".hook2wave-files", "deployment_other.yaml"])
