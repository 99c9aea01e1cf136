"""Argo CD's own code is the judge of what an app renders, and of what a set expands to."""

import os
import random
import re
import shutil

import yaml

import random_apps
import random_sets
from oracle import OracleTest, Question
from releases import application
from support import TOOLS, load

SEED = int(os.environ.get("SEED", 1))
COUNT = int(os.environ.get("COUNT", 100))
SOURCE = TOOLS / "live/source"
TEST_DATA = ["reposerver/repository", "util/helm", "util/kustomize", "test/e2e"]


class Generated(OracleTest):
    def fill(self, files, links=None):
        for name, text in files.items():
            self.write(f"repo/{name}", text)
        for name, target in (links or {}).items():
            (self.repo / name).symlink_to(target)
        self.commit()

    def test_applications_render_to_the_same_objects(self):
        self.fill(random_apps.FILES, random_apps.LINKS)
        seeded = random.Random(SEED)
        questions = [random_apps.random_app(seeded, self.url) for _ in range(COUNT)]
        self.assertGreater(self.compare("generated apps", questions)["the same"], COUNT * 0.6)

    def test_sets_expand_to_the_same_applications(self):
        self.fill(random_sets.FILES)
        seeded = random.Random(SEED)
        questions = [random_sets.Sets(seeded, self.url).question() for _ in range(COUNT * 2)]
        self.assertGreater(self.compare("generated sets", questions)["the same"], COUNT * 0.8)

    def test_files_are_found_by_the_newer_globs(self):
        self.fill(random_sets.FILES)
        settings = {"applicationsetcontroller.enable.new.git.file.globbing": "true"}
        questions = []
        for pattern in ("apps/*/config.yaml", "**/config.yaml", "*.json", "apps/**/*.json", "gone"):
            question = random_sets.Sets(random.Random(SEED), self.url).question()
            git = {"repoURL": self.url, "revision": "HEAD", "files": [{"path": pattern}]}
            name = "a{{ toJson . | sha256sum | trunc 10 }}"
            template = {"metadata": {"name": name}, "spec": {"project": "default"}}
            spec = {"goTemplate": True, "generators": [{"git": git}], "template": template}
            questions.append(Question(question.resource | {"spec": spec}, settings))
        self.assertEqual(self.compare("sets with globs", questions), {"the same": 5})


class ArgoCDsOwn(OracleTest):
    def fill(self, folders):
        for folder in folders:
            shutil.copytree(SOURCE / folder, self.repo / folder, copy_function=shutil.copyfile)
        self.call("chmod", "-R", "u+w", self.repo)
        self.commit()

    def test_each_folder_of_its_test_data(self):
        self.fill(f"{package}/testdata" for package in TEST_DATA)
        self.random_fields = {"redis-password"}
        folders = [path for path in sorted(self.repo.glob("**/testdata/*")) if path.is_dir()]
        git = {"repoURL": self.url, "targetRevision": "HEAD"}
        settings = {"kustomize.buildOptions": "--enable-helm", "kustomize.path.v1.2.3": "kustomize"}
        questions = [
            Question(application(source=git | {"path": str(path.relative_to(self.repo))}), settings)
            for path in folders
        ]
        counts = self.compare("folders of Argo CD's test data", questions)
        self.assertGreater(counts["the same"], len(questions) * 0.7)

    def test_each_set_of_its_examples(self):
        self.fill(["applicationset/examples"])
        questions = []
        for path in sorted(self.repo.glob("**/*.yaml")):
            text = re.sub(r"https://github\.com/[\w/-]+\.git", self.url, path.read_text())
            try:
                sets = [body for body in load(text) if "ApplicationSet" in str(body)[:100]]
            except yaml.YAMLError:
                continue
            questions += [Question(body, clusters=random_sets.CLUSTERS[1:]) for body in sets]
        counts = self.compare("sets of Argo CD's examples", questions)
        self.assertGreater(counts["the same"], len(questions) * 0.4)
