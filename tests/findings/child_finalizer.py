from checkout import Checkout, source
from releases import app, application, job

OWN = ["resources-finalizer.argocd.argoproj.io"]
ADDED = [f"post-delete-finalizer.argocd.argoproj.io{end}" for end in ("", "/cleanup")]


class ChildFinalizer(Checkout):
    EXAMPLE = "a child that lists `resources-finalizer`, and whose chart has a `post-delete` Job"

    def missing(self, finalizers, event="post-delete", is_input=False, **parent):
        child = application("agent", source=source())
        child["metadata"]["finalizers"] = finalizers
        self.chart([app(), job("bye", event)])
        self.chart([child], "children")
        root = application("root", source=source("children"), **parent)
        row = self.audit([root, *[child] * is_input], status=None)["root"]
        self.assertEqual(row["verdict"], "drifts" if row["findings"] else "fine")
        return [name for f in row["findings"] for name in f["message"].split(": ")[-1].split(", ")]

    def test_the_parent_is_told_what_its_child_lacks(self):
        self.assertEqual(self.missing(OWN), ADDED)
        self.assertEqual(self.missing([*OWN, ADDED[0]], is_input=True), ADDED[1:])

    def test_what_leaves_them_alone(self):
        ignored = {"group": "argoproj.io", "kind": "Application"}
        ignored["jsonPointers"] = ["/metadata/finalizers"]
        self.assertEqual(self.missing([*OWN, *ADDED]), [])
        self.assertEqual(self.missing([]), [])
        self.assertEqual(self.missing(OWN, "post-install,post-upgrade"), [])
        self.assertEqual(self.missing(OWN, ignoreDifferences=[ignored]), [])
        self.assertEqual(
            self.missing(OWN, syncPolicy={"syncOptions": ["ServerSideApply=true"]}), []
        )
