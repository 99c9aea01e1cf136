"""What `diff` says of fields, of output folders, and of each way to prune."""

import json

from finding_test import DETECT
from releases import CLAIM, POST, PRE, app, job, rule, secret, thing
from support import Test, dump


class Diff(Test):
    def diff(self, old, new, *args, **options):
        path = old if isinstance(old, str) else self.write("old.yaml", dump(old))
        done = self.hook2wave(new, "diff", path, "-", "-o", "json", *args, status=None, **options)
        return {change["name"]: change for change in json.loads(done.stdout)["changes"]}

    def dangers(self, *args, **options):
        return {name: c["danger"] for name, c in self.diff(*args, **options).items() if c["danger"]}

    def test_fields_are_named_and_values_are_not(self):
        changed = secret("x") | {"stringData": {"password": "hunter3"}}
        changes = self.diff([secret("x"), app()], [changed, app(container={"image": "app:2"})])
        self.assertEqual(
            [c["fields"] for c in changes.values()],
            [["/spec/template/spec/containers/0/image"], ["/stringData/password"]],
        )
        self.assertNotIn("hunter", str(changes))

    def test_no_field_is_left_out(self):
        old, new = ([thing("ConfigMap", "x", data={f"k{n}": v for n in range(250)})] for v in "ab")
        (change,) = self.diff(old, new).values()
        self.assertEqual(len(change["fields"]), 250)

    def test_items_of_several_lists_get_their_own_fields(self):
        def maps(value):
            return [thing("ConfigMap", name, data={name: value}) for name in "abcde"]

        lists = [{"apiVersion": "v1", "kind": "List", "items": maps("x")[i::2]} for i in (1, 0)]
        changes = self.diff(lists, maps("y"))
        self.assertEqual(
            {name: change["fields"] for name, change in changes.items()},
            {name: [f"/data/{name}"] for name in "abcde"},
        )

    def test_a_version_label_alone_is_folded(self):
        old, new = (
            [secret(name, meta={"labels": {"helm.sh/chart": version}}) for name in "ab"]
            for version in ("a-1", "a-2")
        )
        text = self.hook2wave(new, "diff", self.write("old.yaml", dump(old)), "-").stdout
        self.assertEqual(
            text, "Only a version label changes in 2 resources.\n2 to update, 0 dangers.\n"
        )

    def test_a_claim_cannot_shrink(self):
        def sized(size):
            return [thing(CLAIM, "data", spec={"resources": {"requests": {"storage": size}}})]

        for size, names in (("1Gi", {"data"}), ("2G", {"data"}), ("2048Mi", set()), ("1Ti", set())):
            self.assertEqual(self.dangers(sized("2Gi"), sized(size)).keys(), names, size)

    def test_a_secret_or_the_whole_app_is_pruned(self):
        self.assertIn("its data", self.dangers([secret("a"), app()], [secret("b"), app()])["a"])
        self.assertIn("whole app", self.dangers([app()], [])["app"])

    def test_a_resource_is_pruned_ahead_of_a_job(self):
        old = [thing("ConfigMap", "early", PRE), thing("ConfigMap", "used"), job("a", PRE)]
        self.assertEqual(self.dangers(old, [job("a", PRE)]).keys(), {"early", "used"})
        marked = self.dangers(old, [job("a", PRE)], config={"pruneLast": "resources"})
        self.assertEqual(marked.keys(), {"early"})

    def test_a_prune_waits_for_what_may_never_be_healthy(self):
        rest = [thing("ConfigMap", "early", PRE), job("a", PRE), thing("Ingress", "web")]
        self.assertIn("Ingress/web", self.dangers([*rest, app()], rest)["app"])
        self.assertEqual(self.dangers([*rest, app()], [*rest, job("b", POST)]), {})

    def test_a_leftover_stays(self):
        change = self.diff([secret("x", PRE), app()], [app()])["x"]
        self.assertEqual((change["action"], "by hand" in change["danger"]), ("leave", True))

    def test_an_output_folder_is_taken_as_it_is(self):
        release = [thing("ConfigMap", "x", PRE), app()]
        self.hook2wave(release, "--output-dir", "old")
        self.assertEqual(self.diff("old", release), {})
        self.assertEqual(
            self.diff("old", release, config=rule({"name": "app"}, wave=3)).keys(), {"app"}
        )
        unmarked = {"ignore": [{"finding": "pruned-hook"}]}
        self.hook2wave(release, "--output-dir", "old", config=unmarked)
        self.assertIn(
            "becomes a hook", self.dangers("old", release, config=rule({}, hooks="keep"))["x"]
        )

    def test_the_old_marker_gives_the_release_s_name(self):
        release = [job("a", "pre-install"), app()]
        self.hook2wave(release, *DETECT, "--output-dir", "old")
        self.assertEqual(self.diff("old", release, "--operation", "detect"), {})

    def test_as_is_previews_the_adoption(self):
        release = [thing("ConfigMap", "x", PRE), app()]
        self.assertIn(
            "/metadata/annotations/helm.sh~1hook",
            self.diff(release, release, "--as-is")["x"]["fields"],
        )
