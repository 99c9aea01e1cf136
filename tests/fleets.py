"""What the tests of a whole fleet share."""

import base64
import json

from checkout import URL, Checkout, source
from releases import PRE, app, application, job, mounts, secret, thing
from support import dump

HANGS = [secret("x"), job("a", PRE, pod=mounts("x"))]


def deployed(name, path="fine", **more):
    return application(name, source=source(path, **more))


def app_set(*generators, name="{{name}}", path="fine", **spec):
    template = {"metadata": {"name": name}, "spec": deployed("", path)["spec"]}
    spec = {"generators": list(generators), "template": template, **spec}
    return application("set") | {"kind": "ApplicationSet", "spec": spec}


def listed(*names, **more):
    return {"list": {"elements": [{"name": name, **more} for name in names]}}


def git(**picks):
    return {"git": {"repoURL": URL, **picks}}


def cluster(name, **labels):
    data = {"name": name, "server": f"https://{name}.example.com", "config": "a-bearer-token"}
    body = thing("Secret", name)
    body["metadata"]["labels"] = {"argocd.argoproj.io/secret-type": "cluster", **labels}
    return body | {"data": {k: base64.b64encode(v.encode()).decode() for k, v in data.items()}}


def settings(data, name="argocd-cm"):
    return thing("ConfigMap", name) | {"data": data}


class Fleet(Checkout):
    def setUp(self):
        super().setUp()
        self.put("fine", app())
        self.put("hangs", *HANGS)

    def put(self, folder, *resources):
        return self.write(f"repo/{folder}/all.yaml", dump(resources))

    def rows(self, inputs, *args, status=0, **options):
        done = self.hook2wave(
            inputs, "audit", "-ojson", "--repo=repo", *args, status=status, **options
        )
        self.assertEqual(list(self.temp.iterdir()), [])
        return json.loads(done.stdout)["applications"]

    def verdicts(self, *args, **options):
        return sorted(f"{row['name']} {row['verdict']}" for row in self.rows(*args, **options))

    def error(self, inputs, verdict="failed", **options):
        (row,) = self.rows(inputs, status=2, **options)
        self.assertEqual(row["verdict"], verdict, row["error"])
        return row["error"]


class PullRequest(Fleet):
    """`repo` is under Git, and its folder `apps` has the fleet."""

    def setUp(self):
        super().setUp()
        self.repo = self.folder / "repo"
        for role in ("AUTHOR", "COMMITTER"):
            self.env |= {f"GIT_{role}_NAME": "test", f"GIT_{role}_EMAIL": "test@example.com"}
        self.git("init", "--initial-branch=main")

    def git(self, *args, **options):
        return self.call("git", *args, **{"cwd": self.repo} | options).stdout.strip()

    def commit(self):
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message", "Change the fleet")

    def review(self, *args, paths=("apps",), input="", **options):
        arguments = ("audit", "--base", "HEAD", "--repo", ".", *args, *paths)
        done = self.hook2wave(input, *arguments, **{"cwd": self.repo} | options)
        self.assertEqual(list(self.temp.iterdir()), [])
        return done

    def changed(self, *args, **options):
        report = json.loads(self.review("-o", "json", *args, **options).stdout)
        self.last = {row["name"]: row for row in report["applications"]}
        return {name: row["change"] for name, row in self.last.items()}
