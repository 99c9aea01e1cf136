"""The ways from a Git repository through Argo CD: alone, or with hook2wave in one of its places."""

import copy
import json
import shutil

import yaml

from application import Application
from repo_server import SYSTEM_PATH, UPGRADABLE, shipped
from routes import CHART, RELEASE, Route, write_files
from support import AUTHOR, HELM, PROGRAM


def flag_value(args, flag):
    return args[args.index(flag) + 1] if flag in args else None


def chart_in(path):
    """Each source of an app is a chart of its own name."""
    return CHART if path == "app0" else CHART.replace("name: chart", f"name: {path}")


class Alone(Route):
    """Argo CD, given a folder with each render as it is. A sync takes one for each source."""

    def __init__(self, *place, application=None):
        """`application` has the keys syncOptions, ignoreDifferences, selfHeal, helm, parameters
        and kustomization."""
        super().__init__(*place)
        self.repository = self.folder / "repository"
        self.url = self.cluster.git_url(self.repository)
        self.call("git", "init", "--quiet", "--initial-branch=main", self.repository)
        self.app = Application(self.cluster, self.namespace, self.ask)
        self.given = given = copy.deepcopy(application or {})
        self.manifest = {"apiVersion": "argoproj.io/v1alpha1", "kind": "Application"}
        self.manifest["metadata"] = {"name": self.namespace}
        self.manifest["spec"] = {
            "project": "default",
            "destination": {"name": "in-cluster", "namespace": self.namespace},
            "ignoreDifferences": given.get("ignoreDifferences", []),
            "syncPolicy": {
                "automated": {"prune": True, "selfHeal": given.get("selfHeal", True)},
                "syncOptions": given.get("syncOptions", []),
            },
        }

    def call(self, program, *args, **options):
        return super().call(shutil.which(program, path=SYSTEM_PATH), *args, **options)

    def git(self, *args):
        self.call("git", "-C", self.repository, *AUTHOR, *args)

    def source(self, path):
        return {"repoURL": self.url, "targetRevision": "main", "path": path}

    def sources(self, paths):
        return [self.source(path) for path in paths]

    def write(self, path, text):
        write_files(self.repository / path, {"all.yaml": text})

    def commit(self, texts):
        self.paths = [f"app{number}" for number in range(len(texts))]
        for path, text in zip(self.paths, texts, strict=True):
            self.write(path, text)
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", "Change the app")

    def apply(self):
        sources = self.sources(self.paths)
        is_single = len(sources) == 1
        self.manifest["spec"]["source"] = sources[0] if is_single else None
        self.manifest["spec"]["sources"] = None if is_single else sources
        self.app.apply(self.manifest)

    def push(self, texts, retries=0, prune=True):
        policy = self.manifest["spec"]["syncPolicy"]
        policy["automated"]["prune"] = prune
        policy["retry"] = {"limit": retries, "backoff": {"duration": "1s"}}
        self.commit(texts)
        self.apply()

    def auto_sync(self, texts, **options):
        self.push(texts, **options)
        return self.rest()

    def sync(self, texts, retries=0, prune=True):
        """By hand, unless the commit starts an automatic sync."""
        self.push(texts, retries, prune)
        if self.app.is_operating() and not self.app.has_full_sync():
            self.app.wait_for(lambda: self.app.has_full_sync() or not self.app.is_operating())
            self.app.refresh()
        if not self.app.has_full_sync():
            self.app.sync(prune)
        return self.rest()

    def refresh(self):
        self.app.refresh("hard")
        return self.rest()

    def terminate(self):
        if self.app.is_operating():
            self.app.terminate()
        return self.rest()

    def delete(self):
        self.app.delete()
        return self.rest()

    def begin_step(self):
        self.app.begin_step()

    def rest(self):
        return self.app.rest() if self.app.body or self.app.is_gone else super().rest()

    def end(self):
        self.app.abandon()
        super().end()


class Chart(Alone):
    """Argo CD's own Helm support, given a chart whose one template is the text."""

    def write(self, path, text):
        write_files(
            self.repository / path, {"Chart.yaml": chart_in(path), "templates/all.yaml": text}
        )

    def source(self, path):
        return super().source(path) | {
            "helm": {"releaseName": RELEASE} | self.given.get("helm", {})
        }


class Folder(Alone):
    """A folder that hook2wave writes, and that is committed."""

    def __init__(self, *place, config=None, args=(), **options):
        super().__init__(*place, **options)
        self.config, self.args = config or {}, list(args)

    def render(self, text):
        return text

    def hook2wave(self, text, *args, **options):
        (self.folder / ".hook2wave.yaml").write_text(json.dumps(self.config))
        arguments = [*args, "-n", self.namespace, *self.args]
        return self.call(PROGRAM, *arguments, input=self.render(text), **options)

    def write(self, path, text):
        allowed = ("--allow-secrets", "--allow-prune")
        self.hook2wave(text, "--output-dir", self.repository / path, *allowed)

    def findings(self, text):
        report = self.hook2wave(text, "check", "-o", "json", allowed=(0, 1))
        return json.loads(report)["findings"]

    def predict(self, old, new):
        """What `diff` says will run and be pruned, in the words of an outcome."""
        (self.folder / "old.txt").write_text(self.render(old))
        report = self.hook2wave(new, "diff", "old.txt", "-", "-o", "json", allowed=(0, 1))
        changes = json.loads(report)["changes"]
        jobs = [
            c
            for c in changes
            if c["kind"] == "Job" and c["action"] in ("run", "create", "recreate")
        ]
        pruned = [c for c in changes if c["action"] == "prune" and c["kind"] != "Job"]
        runs = {f"run {c['name']}" for c in jobs}
        return runs | {f"delete {c['kind']}/{c['name']}" for c in pruned}

    def write_application(self, text, second):
        """From here on, syncs use the Application as `hook2wave application` edits it."""
        files = {"app.yaml": yaml.safe_dump(self.manifest), "second.yaml": self.render(second)}
        write_files(self.folder, files)
        written = self.hook2wave(text, "application", "app.yaml", "--second-render", "second.yaml")
        self.manifest = yaml.safe_load(written)


class Wrapper(Folder):
    """The chart as config/wrapper/application.yaml has it, with values from another source."""

    def __init__(self, *place, **options):
        super().__init__(*place, **options)
        self.chart, self.values = shipped("wrapper/application.yaml")["spec"]["sources"]
        self.helm = self.chart["helm"] | {"releaseName": RELEASE} | self.given.get("helm", {})
        if "parameters" in self.given:
            self.set_parameters(self.given["parameters"])

    def render(self, text):
        write_files(self.folder / "chart", {"Chart.yaml": CHART, "templates/all.yaml": text})
        return self.call(HELM[4], "template", RELEASE, "chart", "--namespace", self.namespace)

    def chart_files(self, path, text):
        config = self.config | {"operation": flag_value(self.args, "--operation") or "auto"}
        return {
            "Chart.yaml": chart_in(path),
            "templates/all.yaml": text,
            "config.yaml": json.dumps(config),
        }

    def record(self, output):
        """An older hook2wave's output, or None for this one's."""
        self.cluster.repo_server.replace_wrapper(output)

    def set_parameters(self, values):
        """They take the place of those that opt in."""
        self.helm["parameters"] = [{"name": name, "value": value} for name, value in values.items()]

    def write_application(self, text, second):
        """The sources are made anew for each commit, so what is added to them is kept here."""
        self.manifest["spec"] |= {"source": None, "sources": self.sources(["app0"])}
        super().write_application(text, second)
        self.keep_parameters(self.manifest["spec"]["sources"][0])

    def keep_parameters(self, source):
        self.helm |= source.get("helm", {})

    def write(self, path, text):
        write_files(self.repository / path, self.chart_files(path, text))
        write_files(self.repository, {"envs/prod.yaml": "{}"})

    def sources(self, paths):
        config = {"fileParameters": [{"name": "hook2wave.config", "path": "config.yaml"}]}
        charts = [self.source(path) | {"helm": config | self.helm} for path in paths]
        return [*charts, self.values | {"repoURL": self.url}]


class Patches(Wrapper):
    """Kustomize inflates the chart, and takes in the Component that hook2wave has written."""

    def write(self, path, text):
        chart = {"name": "chart", "releaseName": RELEASE, "namespace": self.namespace}
        kustomization = {
            "helmCharts": [chart],
            "components": ["hook2wave"],
            **self.given.get("kustomization", {}),
        }
        write_files(self.repository / path, {"kustomization.yaml": yaml.safe_dump(kustomization)})
        write_files(
            self.repository / path / "charts/chart",
            {"Chart.yaml": CHART, "values.yaml": "{}", "templates/all.yaml": text},
        )
        self.hook2wave(text, "patches", "--output-dir", self.repository / path / "hook2wave")

    sources = Folder.sources


class Plugin(Wrapper):
    """The chart through the sidecar."""

    def __init__(self, *place, **options):
        super().__init__(*place, **options)
        self.name = shipped("cmp/application.yaml")["spec"]["source"]["plugin"]["name"]
        self.parameters = {"release-name": RELEASE, "config": "config.yaml"}

    def set_parameters(self, values):
        self.parameters |= {
            name.removeprefix("hook2wave."): v for name, v in values.items() if "." in name
        }

    def keep_parameters(self, source):
        self.parameters = {p["name"]: p["string"] for p in source["plugin"]["parameters"]}

    def record(self, output):
        self.name = UPGRADABLE
        recording = self.cluster.repo_server.recordings / self.namespace
        recording.unlink(missing_ok=True)
        if output:
            recording.write_text(output)

    def sources(self, paths):
        parameters = [{"name": name, "string": value} for name, value in self.parameters.items()]
        plugin = {"name": self.name, "parameters": parameters}
        return [self.source(path) | {"plugin": plugin} for path in paths]
