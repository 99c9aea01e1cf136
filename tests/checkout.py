"""A checkout whose charts a script renders, and Applications that name them."""

import json

from releases import application
from support import Test, dump

URL = "https://git.example.com/deployments.git"
# Prints the chart's file `install`, or `upgrade` or `served` if it has that and is told so.
HELM = """#!/bin/sh
[ "$1" = template ] || exit 1
echo "$@" >>"$CALLS"
case "$*" in *"--values -"*) cat >>"$CALLS" && echo >>"$CALLS" ;; esac
case "$*" in *--is-upgrade*) file=upgrade ;; *--api-versions=*) file=served ;; esac
[ -e "$file" ] || file=install
sed "s/RANDOM/r$$/" "$file" && [ ! -e fails ]
"""


def source(path="chart", **more):
    return {"repoURL": URL, "path": path, **more}


def through_wrapper(path="chart", **parameters):
    given = {"enabled": "true", **parameters}
    listed = [{"name": f"hook2wave.{name}", "value": value} for name, value in given.items()]
    return source(path, helm={"parameters": listed})


class Checkout(Test):
    """`repo` is the checkout, and `app.yaml` the Application."""

    APP = ("--app", "app.yaml", "--repo", "repo")

    def setUp(self):
        super().setUp()
        helm = self.write("bin/helm", HELM)
        helm.chmod(0o755)
        self.env |= {"HOOK2WAVE_HELM": str(helm), "CALLS": str(self.write("calls", ""))}

    def chart(self, release, path="chart", **files):
        self.write(f"repo/{path}/Chart.yaml", "name: chart")
        for name, resources in {"install": release, **files}.items():
            self.write(f"repo/{path}/{name}", dump(resources))

    def deploy(self, *sources, **spec):
        one_or_more = {"source": sources[0]} if len(sources) == 1 else {"sources": list(sources)}
        return self.write("app.yaml", dump([application(**one_or_more, **spec)]))

    def on_app(self, *args, **options):
        done = self.hook2wave("", *args, *self.APP, **options)
        self.assertEqual(list(self.temp.iterdir()), [])
        return done

    def audit(self, apps, *args, **options):
        done = self.hook2wave(apps, "audit", "-o", "json", "--repo", "repo", *args, **options)
        self.assertEqual(list(self.temp.iterdir()), [])
        return {row["name"]: row for row in json.loads(done.stdout)["applications"]}

    def calls(self):
        return (self.folder / "calls").read_text()
