"""`diff`: the order of a sync, its fields, and its dangers."""

import json
import re

from checkout import source, through_wrapper
from finding_test import ANY, DETECT
from releases import (
    CLAIM,
    OPTIONS,
    POST,
    PRE,
    WAVE,
    app,
    application,
    crd,
    job,
    mounts,
    rule,
    runner,
    secret,
    service,
    thing,
    variable,
)
from support import Test, dump


class Dangers(Test):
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

    def test_text_says_what_changes_in_words(self):
        def said(old, new, *args):
            text = self.hook2wave(
                [new], "diff", self.write("old.yaml", dump([old])), "-", *args, status=None
            )
            return re.search(r"/\w+: (.*)", text.stdout)[1]

        hook, noted = secret("x", PRE), app(notes={"example.com/owner": "a"})
        self.assertEqual(
            said(hook, hook, "--as-is"),
            "no longer a hook; wave -1000; gets Prune=false, IgnoreExtraneous",
        )
        self.assertEqual(said(app(), noted), "annotation example.com/owner")
        self.assertEqual(said(app(notes={OPTIONS: "Replace=true"}), app()), "loses Replace=true")
        self.assertEqual(
            said(app(), app(notes={WAVE: "2"}, container={"image": "app:2"})),
            "wave 2; spec.template.spec.containers[main].image",
        )
        old, new = (thing("ConfigMap", "c", data={"app.ini": value}) for value in "ab")
        self.assertEqual(said(old, new), "data[app.ini]")

    def test_eight_fields_are_named_and_the_rest_counted(self):
        for count, ending in ((8, "data.k7"), (9, "data.k7 and 1 more")):
            old, new = (
                [thing("ConfigMap", "c", data={f"k{n}": v for n in range(count)})] for v in "ab"
            )
            done = self.hook2wave(new, "diff", self.write("old.yaml", dump(old)), "-")
            self.assertIn(f"{ending}\n", done.stdout)

    def test_a_claim_s_size_is_compared_in_bytes(self):
        def claim(size):
            return [thing(CLAIM, "c", spec={"resources": {"requests": {"storage": size}}})]

        for larger, smaller in (
            ("1Gi", "1G"),
            ("1G", "953Mi"),
            ("1Ki", "1k"),
            ("1k", 999),
            (2, "1500m"),
        ):
            self.assertIn("cannot shrink", self.dangers(claim(larger), claim(smaller))["c"])
            self.assertEqual(self.dangers(claim(smaller), claim(larger)), {})
        self.assertEqual(self.dangers(claim("1Gi"), claim("1024Mi")), {})
        self.assertEqual(
            self.dangers(claim("1Gi"), [thing(CLAIM, "c", spec={"resources": {}})]), {}
        )

    def test_an_immutable_config_map_may_change_all_but_its_data(self):
        def settings(value, **more):
            return [thing("ConfigMap", "c", immutable=True, data={"a": value}, **more)]

        self.assertIn("data cannot be changed", self.dangers(settings("1"), settings("2"))["c"])
        self.assertEqual(self.dangers(settings("1"), settings("1", notes={"a": "b"})), {})

    def test_a_secret_that_helm_writes_once_is_in_danger_whatever_it_looks_like(self):
        for hook, is_in_danger in (("pre-install", True), (PRE, False), (None, False)):
            old = secret("x", hook)
            dangers = self.dangers([old], [old | {"stringData": {"password": "hunter3"}}])
            self.assertEqual(bool(dangers), is_in_danger, hook)

    def test_a_hook_that_the_chart_drops_is_not_pruned(self):
        self.assertEqual(self.diff([app(), job("a", PRE)], [app()]), {})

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

    def test_a_resource_that_is_not_to_be_pruned_is_left(self):
        kept = thing("ConfigMap", "x", notes={OPTIONS: "Prune=false"})
        self.assertEqual(self.diff([kept, app()], [app()])["x"]["action"], "leave")
        alone = self.dangers([kept], [thing("ConfigMap", "x", PRE)], config=rule({}, hooks="keep"))
        self.assertEqual(alone, {})

    def test_a_hook_with_a_policy_for_failure_alone_is_not_deleted(self):
        for policy, action in (("hook-failed", "update"), (None, "recreate")):
            release = [thing(CLAIM, "x", PRE, policy=policy)]
            change = self.diff(release, release, config=rule({}, hooks="keep"))["x"]
            self.assertEqual((change["action"], bool(change["danger"])), (action, not policy))

    def test_what_strict_stops_is_shown_and_fails(self):
        done = self.hook2wave(
            [job("a", PRE, "high")], "diff", "/dev/null", "-", config={"strict": True}, status=1
        )
        self.assertIn("Job/a", done.stdout)
        self.assertIn("stopped by 1 warning (strict)", done.stderr)

    def test_a_rule_does_not_reach_into_an_output_folder(self):
        self.hook2wave([app()], "--output-dir", "old")
        self.assertEqual(self.diff("old", [app()], "--annotate", "Deployment:a=b").keys(), {"app"})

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

    def test_a_pruned_resource_is_in_danger_up_to_the_wave_of_an_early_job(self):
        migrate, config = job("migrate", PRE), {"ignore": [{"finding": "prune-order"}]}
        for wave, names in ((-1000, ["old"]), (-999, [])):
            old = [app(), migrate, thing("ConfigMap", "old", notes={WAVE: str(wave)})]
            self.assertEqual(list(self.dangers(old, old[:2], config=config)), names)

    def test_as_is_previews_the_adoption(self):
        release = [thing("ConfigMap", "x", PRE), app()]
        self.assertIn(
            "/metadata/annotations/helm.sh~1hook",
            self.diff(release, release, "--as-is")["x"]["fields"],
        )


def generated(value):
    return thing("Secret", "db", stringData={"password": value})


class Order(Test):
    def changes(self, old, new, *args):
        paths = self.write("old.yaml", dump(old)), self.write("new.yaml", dump(new))
        done = self.hook2wave("", "diff", "-o", "json", *args, *paths, status=None)
        changes = json.loads(done.stdout)["changes"]
        self.assertEqual(done.returncode, any(c["danger"] for c in changes))
        return [f"{c['action']} {c['name']}{'!' if c['danger'] else ''}" for c in changes]

    def test_in_the_order_of_the_sync(self):
        same = [
            thing("ConfigMap", "early", PRE, -1),
            job("migrate", PRE),
            job("warm", POST),
            app("same"),
        ]
        old = [*same, app("web"), app("db")]
        new = [*same, app("web", container={"image": "app:2"}), app("cache")]
        self.assertEqual(
            self.changes(old, new),
            ["run migrate", "create cache", "update web", "run warm", "prune db"],
        )

    def test_formatting_is_no_change(self):
        self.write("new.json", json.dumps(app()))
        done = self.hook2wave([app()], "diff", "-", "new.json")
        self.assertIn("no automatic sync starts", done.stdout)

    def test_pruning_data_is_a_danger(self):
        kept = thing("Namespace", "kept", notes={"helm.sh/resource-policy": "keep"})
        old = [
            app(),
            crd(),
            thing("PersistentVolumeClaim", "data"),
            thing("Namespace", "own"),
            kept,
        ]
        self.assertCountEqual(
            self.changes(old, [app()]),
            ["prune widgets.example.com!", "prune data!", "prune own!", "leave kept!"],
        )

    def test_immutable_fields(self):
        self.assertEqual(
            self.changes([app()], [app(spec={"selector": {"a": "b"}})]), ["update app!"]
        )
        self.assertEqual(self.changes([secret("a")], [secret("a", type="Opaque")]), ["update a"])
        for options, change in (({}, "update a!"), ({OPTIONS: "Force=true"}, "recreate a")):
            old, new = (job("a", notes=options, container={"image": image}) for image in "12")
            self.assertEqual(self.changes([old], [new]), [change])

    def test_a_generated_secret(self):
        self.assertEqual(
            self.changes([generated("q7Xk2Lm9Pz")], [generated("Zr4Tb8Wn1c")]), ["update db!"]
        )
        self.assertEqual(self.changes([generated("hello")], [generated("world")]), ["update db"])
        self.write("old.yaml", dump([generated("q7Xk2Lm9Pz")]))
        for form in ("text", "json", "markdown"):
            done = self.hook2wave(
                [generated("Zr4Tb8Wn1c")], "diff", "old.yaml", "-", "-o", form, status=1
            )
            self.assertNotRegex(done.stdout + done.stderr, "q7Xk|Zr4T")

    def runs(self, *args):
        return [change for change in self.changes(*args) if change.startswith("run")]

    def test_install_tasks(self):
        release = [job("mint", "pre-install"), job("check", "pre-upgrade", 1), app()]
        self.assertEqual(self.runs(release, release), ["run check"])
        self.assertEqual(self.runs([], release), ["run mint"])
        self.assertEqual(self.runs(release, release, *ANY), ["run mint!", "run check"])
        self.assertEqual(self.runs([], release, *ANY), ["run mint", "run check"])
        exempt = self.write("exempt.yaml", json.dumps(rule({"name": "mint"}, run="every-sync")))
        self.assertEqual(self.runs(release, release, "--config", exempt), ["run mint", "run check"])

    def test_a_running_app_without_a_marker_gets_one_run_of_each_job(self):
        backup = job("backup", PRE, 2, container=variable("PGHOST", "db"))
        release = [job("mint", "pre-install"), job("check", "pre-upgrade", 1), backup]
        release += [service("db", 5432), runner("StatefulSet", "db")]
        self.assertEqual(
            self.runs(release, release, "--as-is"), ["run mint!", "run check", "run backup-upgrade"]
        )
        self.assertEqual(self.runs([], release), ["run mint", "run backup"])

    def test_an_upgrade_job_hangs_on_a_need_that_is_new_and_comes_later(self):
        task = job("migrate", "pre-upgrade", pod=mounts("key"))
        self.assertEqual(self.runs([app()], [app(), secret("key"), task]), ["run migrate!"])
        for old, key in (([secret("key")], secret("key")), ([], secret("key", PRE))):
            self.assertEqual(self.runs([app(), *old], [app(), key, task]), ["run migrate"])

    def test_our_own_folder_is_the_same_release(self):
        release = [secret("key"), job("a", f"{PRE},{POST}", pod=mounts("key")), app()]
        self.hook2wave(release, "--output-dir", "out", "--allow-secrets")
        changes = json.loads(self.hook2wave(release, "diff", "out", "-", "-o", "json").stdout)[
            "changes"
        ]
        self.assertEqual(
            [(c["action"], c["name"]) for c in changes], [("run", "a"), ("run", "a-post")]
        )

    def test_markdown_keeps_names_as_text(self):
        self.write("old.yaml", dump([thing("Namespace", "a|<b>"), app()]))
        text = self.hook2wave([app()], "diff", "old.yaml", "-", "-o", "markdown", status=1).stdout
        self.assertIn("**Danger:** prune Namespace", text)
        self.assertNotIn("a|<b>", text)

    def markdown(self, old, new):
        self.write("old.yaml", dump(old))
        return self.hook2wave(new, "diff", "old.yaml", "-", "-o", "markdown", status=None).stdout

    def test_markdown_folds_more_than_twenty_rows_away(self):
        for count, is_folded in ((20, False), (21, True)):
            text = self.markdown([], [thing("ConfigMap", f"c{n}") for n in range(count)])
            self.assertEqual((text.count("| create |"), "<details>" in text), (count, is_folded))
            self.assertNotIn("no room", text)

    def test_markdown_fits_in_a_comment_and_keeps_the_dangers_before_the_rows(self):
        new = [thing("ConfigMap", f"settings-of-service-{n}") for n in range(1500)]
        for dangers in (3, 1500):
            text = self.markdown([thing("Namespace", f"n{n}") for n in range(dangers)], new)
            self.assertLessEqual(len(text), 65536)
            left = {noun: int(n) for n, noun in re.findall(r"room for (\d+) more (\w+)s", text)}
            self.assertEqual("danger" in left, dangers > 3)
            self.assertEqual(text.count("**Danger:**") + left.get("danger", 0), dangers)
            self.assertEqual(text.count("| wave 0 |") + left["row"], dangers + len(new))
            self.assertTrue(text.endswith("</details>\n"))


class WithApplication(Test):
    ON = {"source": through_wrapper()}

    def actions(self, old, new, *args, **spec):
        self.write("app.yaml", dump([application(**spec)]))
        return self.written(old, new, *args)

    def written(self, old, new, *args):
        path = old if isinstance(old, str) else self.write("old.yaml", dump(old))
        done = self.hook2wave(
            new, "diff", path, "-", "-ojson", "--app=app.yaml", *args, status=None
        )
        changes = json.loads(done.stdout)["changes"]
        self.assertEqual(done.returncode, any(c["danger"] for c in changes))
        return [f"{c['action']} {c['name']}{'!' if c['danger'] else ''}" for c in changes]

    def test_what_application_has_written_is_no_danger(self):
        def release(password, level, *hook):
            return [thing("Secret", "db", *hook, stringData={"password": password, "level": level})]

        for hook in ((), ("pre-install",)):
            old, new = (
                release(password, "info", *hook) for password in ("q7Xk2Lm9Pz", "Zr4Tb8Wn1c")
            )
            self.assertEqual(self.actions(old, new, **self.ON), ["update db!"])
            second = self.write("second.yaml", dump(new))
            self.hook2wave(
                old,
                "application",
                "app.yaml",
                "--second-render",
                second,
                "--output-file",
                "app.yaml",
            )
            self.assertEqual(self.written(old, new), [])
            self.assertEqual(
                self.written(old, release("Zr4Tb8Wn1c", "debug", *hook)), ["update db"]
            )
            text = (self.folder / "app.yaml").read_text()
            self.write("app.yaml", text.replace("RespectIgnoreDifferences=true", "Validate=true"))
            self.assertEqual(self.written(old, new), ["update db!"])

    def test_an_ignored_field_cannot_fail_the_sync(self):
        def release(version, image):
            claims = [{"metadata": {"labels": {"chart": version}}}]
            return [
                runner(
                    "StatefulSet",
                    "db",
                    spec={"volumeClaimTemplates": claims},
                    container={"image": image},
                )
            ]

        old, new = release("db-1.0.0", "db:1"), release("db-2.0.0", "db:2")
        self.assertEqual(self.actions(old, new), ["update db!"])
        self.hook2wave(old, "application", "app.yaml", "--output-file", "app.yaml")
        self.assertEqual(self.written(old, new), ["update db"])

    def test_the_application_s_sync_options_count(self):
        def claim(options, label):
            return [
                app(),
                thing(CLAIM, "data", notes={OPTIONS: options}, meta={"labels": {"a": label}}),
            ]

        for options, old, new, actions in [
            ([], claim("Force=true", "b"), claim("Force=true", "c"), ["update data"]),
            (
                ["Replace=true"],
                claim("Force=true", "b"),
                claim("Force=true", "c"),
                ["recreate data!"],
            ),
            (["Replace=true"], claim("Force=true", "b"), claim("", "b"), ["recreate data!"]),
            (
                ["Replace=true,Validate=false"],
                claim("Force=true", "b"),
                claim("Force=true", "b"),
                [],
            ),
            (["Prune=false"], claim("", "b"), [app()], ["leave data!"]),
            (["Prune=false"], claim("Prune=true", "b"), [app()], ["prune data!"]),
        ]:
            self.assertEqual(
                self.actions(old, new, syncPolicy={"syncOptions": options}), actions, options
            )

    def test_both_sides_are_taken_as_the_app_is_deployed(self):
        old, new = [thing(CLAIM, "data")], [thing(CLAIM, "data", PRE)]
        self.assertEqual(self.actions(old, new, source=source()), ["recreate data!"])
        self.assertEqual(self.written(old, new, "--as-is"), ["update data"])
        self.hook2wave(old, "--output-dir", "out")
        self.assertEqual(self.written("out", new), ["update data"])
        self.assertEqual(self.actions(old, new, **self.ON), ["update data"])
        self.hook2wave(new, "patches", "--output-dir", "patched/hook2wave")
        for path in ("out", "patched"):
            self.assertEqual(self.actions(old, new, source=source(path)), ["update data"])

    def test_its_operation_counts(self):
        release = [job("mint", "pre-install")]
        self.assertEqual(self.actions(release, release, **self.ON), [])
        self.assertEqual(
            self.actions(release, release, source=through_wrapper(operation="any")), ["run mint!"]
        )
