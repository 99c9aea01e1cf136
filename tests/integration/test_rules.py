"""Layers of config, and the rule keys that order, label and name."""

import json

from finding_test import DETECT
from releases import HOOK, POST, PRE, WAVE, app, job, mounts, rule, secret, service, thing, wave_of
from support import Test, dump, notes


def rules(*entries):
    return {
        "rules": [{"match": {"name": name}, key: {"name": other}} for name, key, other in entries]
    }


class Layers(Test):
    def test_later_layers_win(self):
        def layer(name, keys, extends=""):
            annotations = ", ".join(f"{key}: {name.split('/')[-1]}" for key in keys)
            return self.write(
                f"{name}.yaml",
                f"extends: [{extends}]\nrules: [{{match: {{}}, annotations: {{{annotations}}}}}]",
            )

        layer("org/root", "bcde")
        layer("org/team", "cde", "root.yaml")
        layer("org/site", "de", "root.yaml")
        args = (
            "--base-config",
            layer("base", "abcde"),
            "-c",
            layer("apps/own", "e", "../org/team.yaml, ../org/site.yaml"),
        )
        self.assertEqual(
            list(notes(self.rewrite([app()], *args)["Deployment/app"]).values()),
            ["base", "root", "team", "site", "own"],
        )

    def test_explain_names_the_file_of_a_rule(self):
        self.write("org.yaml", "rules: [{match: {}, wave: 3}]")
        self.assertIn(
            "org.yaml:1", self.hook2wave([app()], "explain", config="extends: org.yaml").stdout
        )

    def test_cycles_and_missing_files(self):
        self.refuses(
            'config.yaml:1:10: error: this extends "none.yaml", which does not exist',
            [app()],
            config="extends: none.yaml",
        )
        self.write("a.yaml", "extends: ./config.yaml")
        self.refuses(
            'a.yaml:1:10: error: this extends "./config.yaml", which leads back here',
            [app()],
            config="extends: a.yaml",
        )

    def test_a_key_that_cannot_apply_is_a_warning(self):
        for keys in (
            {"run": "on-change"},
            {"awaited": True},
            {"podAnnotations": {"a": "b"}},
            {"before": {"kind": "Job"}},
            {"watch": "needs"},
        ):
            for optional in (False, True):
                found = self.findings(
                    [thing("Role", "a")], config=rule({}, **keys, optional=optional)
                )
                self.assertEqual(
                    [f["id"] for f in found], [] if optional else ["unused-rule"], keys
                )


class Order(Test):
    def waves(self, release, config):
        return {
            name.split("/")[1]: wave_of(r)
            for name, r in self.rewrite(release, config=config).items()
        }

    def test_a_database_before_its_migration_brings_its_needs(self):
        release = [
            app("db", pod=mounts("key")),
            secret("key"),
            {**service("db"), "metadata": {"name": "host"}},
            job("migrate", PRE, -5),
            app(),
        ]
        self.assertEqual(
            self.waves(release, rules(("db", "before", "migrate"))),
            {"db": -1006, "key": -1006, "host": -1006, "migrate": -1005, "app": None},
        )

    def test_the_order_of_the_rules_plays_no_part(self):
        entries = [
            ("a", "before", "b"),
            ("b", "before", "c"),
            ("e", "after", "d"),
            ("d", "after", "c"),
        ]
        for order in (entries, entries[::-1]):
            self.assertEqual(
                self.waves([app(name) for name in "abcde"], rules(*order)),
                {"a": -2, "b": -1, "c": None, "d": 1, "e": 2},
            )

    def test_between_two_of_one_wave(self):
        self.assertEqual(
            self.waves(
                [app(name) for name in "abc"], rules(("b", "after", "a"), ("b", "before", "c"))
            ),
            {"a": None, "b": 1, "c": 2},
        )

    def test_what_fits_both_sides_belongs_to_the_narrower(self):
        release = [app("a"), app("b")]
        self.assertEqual(self.waves(release, rules(("*", "after", "a"))), {"a": None, "b": 1})
        self.assertEqual(self.waves(release, rules(("a", "before", "*"))), {"a": -1, "b": None})

    def test_a_cycle_names_its_rules_alone(self):
        entries = [
            ("x", "before", "a"),
            ("a", "before", "b"),
            ("a", "after", "b"),
            ("z", "after", "b"),
        ]
        config = "rules:\n" + "".join(
            f"- {{match: {{name: {a}}}, {key}: {{name: {b}}}}}\n" for a, key, b in entries
        )
        done = self.refuses("a cycle", [app(name) for name in "abxz"], config=config)
        self.assertEqual(
            [f"config.yaml:{line}" in done.stderr for line in (2, 3, 4, 5)],
            [False, True, True, False],
        )

    def test_after_what_needs_it_is_an_error(self):
        self.refuses(
            "late-need",
            [job("a", PRE, pod=mounts("key")), secret("key")],
            config=rules(("key", "after", "a")),
        )


class Keys(Test):
    def test_labels_leave_selectors_and_pods_alone(self):
        before = app(
            spec={"selector": {"matchLabels": {"app": "app"}}},
            meta={"labels": {"app": "app", "old": "x"}},
        )
        after = self.rewrite([before], config=rule({}, labels={"app": "new", "old": None}))[
            "Deployment/app"
        ]
        self.assertEqual(
            (after["metadata"]["labels"], after["spec"]), ({"app": "new"}, before["spec"])
        )
        self.refuses("does not accept the label", [app()], config=rule({}, labels={"team": "a b"}))

    def test_pod_annotations(self):
        pod = {"containers": [{"name": "a"}]}
        release = [
            app(),
            thing("Pod", "a", spec=pod),
            thing("CronJob", "a", spec={"jobTemplate": {"spec": {"template": {"spec": pod}}}}),
        ]
        result = self.rewrite(release, config=rule({}, podAnnotations={"inject": "false"}))
        templates = (
            result["Deployment/app"]["spec"]["template"],
            result["Pod/a"],
            result["CronJob/a"]["spec"]["jobTemplate"]["spec"]["template"],
        )
        self.assertEqual([notes(template) for template in templates], [{"inject": "false"}] * 3)

    def test_matching_by_chart_and_template(self):
        text = "".join(
            f"---\n# Source: {source}\n{dump([app(name)])[4:]}"
            for name, source in (
                ("a", "shop/templates/a.yaml"),
                ("b", "shop/charts/db/templates/jobs/b.yaml"),
            )
        )
        text += dump([app("c", meta={"labels": {"helm.sh/chart": "db-1.2.3-rc.1"}})])
        for match, names in (
            ({"chart": "shop"}, "a"),
            ({"chart": "db"}, "bc"),
            ({"template": "*/b.yaml"}, "b"),
        ):
            result = self.rewrite(text, config=rule(match, wave=1))
            self.assertEqual("".join(name[-1] for name, r in result.items() if wave_of(r)), names)

    def job_name(self, *release, **keys):
        config = rule({"kind": "Job"}, run="on-change", **keys)
        return next(
            name for name in self.rewrite(list(release), config=config) if name.startswith("Job/")
        )

    def test_an_ordinary_job_runs_on_change(self):
        self.assertEqual(self.job_name(job("a")), self.job_name(job("a", POST)))
        self.assertNotEqual(
            self.job_name(job("a")), self.job_name(job("a", container={"args": ["x"]}))
        )
        self.assertNotEqual(
            self.job_name(job("a")), self.job_name(job("a"), podAnnotations={"a": "b"})
        )
        self.assertEqual(len(self.job_name(job("a" * 63))), len("Job/") + 63)

    def test_watching_needs(self):
        task, old, new = (
            job("a", PRE, pod=mounts("key")),
            secret("key"),
            thing("Secret", "key", stringData={"a": "b"}),
        )
        self.assertEqual(self.job_name(task, old), self.job_name(task, new))
        self.assertNotEqual(
            self.job_name(task, old, watch="needs"), self.job_name(task, new, watch="needs")
        )
        self.assertEqual(
            self.job_name(task, old, watch="needs"),
            self.job_name(
                task, secret("key", meta={"labels": {"v": "2"}}), secret("other"), watch="needs"
            ),
        )

    def test_a_need_that_is_never_applied_is_not_watched(self):
        task = job("a", PRE, pod=mounts("key"))
        old, new = (thing("Secret", "key", "test", stringData={"a": value}) for value in "bc")
        self.assertEqual(
            self.job_name(task, old, watch="needs"), self.job_name(task, new, watch="needs")
        )

    def test_globs_with_a_literal_end(self):
        config = {
            "rules": [
                {"match": {"name": glob}, "annotations": {f"k{i}": "v"}}
                for i, glob in enumerate(["sho*", "*-db", "s*b", "s[h]op-d?", "*"])
            ]
        }
        self.assertEqual(
            len(notes(self.rewrite([app("shop-db")], config=config)["Deployment/shop-db"])), 5
        )

    def matched(self, release, **match):
        result = self.rewrite(release, config=rule(match, annotations={"hit": "yes"}))
        return [name.partition("/")[2] for name, r in result.items() if "hit" in notes(r)]

    def test_each_part_of_a_match_narrows_it(self):
        marked = {
            "notes": {"a": "b"},
            "meta": {"namespace": "ns", "labels": {"helm.sh/chart": "my-db-1.2.3-rc"}},
        }
        release = [thing("Role", "marked", **marked), secret("core"), job("old", "test-success")]
        release += [job("argo", notes={HOOK: "PostSync"}), job("helm", POST)]
        for match, names in [
            ({"group": "core"}, ["core"]),
            ({"group": "rbac.*"}, ["marked"]),
            ({"namespace": "ns"}, ["marked"]),
            ({"chart": "my-db"}, ["marked"]),
            ({"annotations": {"a": "*"}}, ["marked"]),
            ({"annotations": {"a": "c"}}, []),
            ({"labels": {"a": "*"}}, []),
            ({"event": "test"}, ["old"]),
            ({"event": "postsync"}, ["argo"]),
            ({"event": "post-install"}, ["helm"]),
        ]:
            self.assertEqual(self.matched(release, **match), names, match)

    def test_a_chart_is_the_folder_above_its_templates_or_its_crds(self):
        sources = {
            "a": "shop/templates/a.yaml",
            "b": "shop/crds/b.yaml",
            "c": "db/templates/c.yaml",
        }
        text = "".join(
            f"---\n# Source: {path}\n{dump([secret(name)])[4:]}" for name, path in sources.items()
        )
        self.assertEqual(self.matched(text, chart="shop"), ["a", "b"])
        self.assertEqual(self.matched(text, template="*/templates/*"), ["a", "c"])

    def test_no_rule_moves_or_removes_a_gate(self):
        release = [job("a", "pre-install"), secret("x", PRE, -5), secret("y", POST)]
        gates = {"annotations": {"hook2wave/role": "gate"}}
        output = self.hook2wave(release, *DETECT).stdout
        for keys in (
            {"hooks": "drop"},
            {"wave": 7},
            {"run": "on-change"},
            {"before": {"name": "x"}},
            {"after": {"name": "y"}},
        ):
            self.assertEqual(
                self.hook2wave(output, *DETECT, config=rule(gates, **keys)).stdout, output
            )

    def test_a_rule_that_writes_a_hook_decides_its_phase(self):
        def planned(resource, **keys):
            done = self.hook2wave([resource], "explain", "-o", "json", config=rule({}, **keys))
            (step,) = json.loads(done.stdout)["resources"]
            return "dropped" if step["dropped"] else (step["hook"], step["phase"])

        helm, argo = {"helm.sh/hook": "post-install"}, {HOOK: "PreSync"}
        for resource, keys, outcome in [
            (secret("x", PRE), {"annotations": helm}, (True, "PostSync")),
            (secret("x"), {"annotations": helm}, (True, "PostSync")),
            (secret("x"), {"annotations": argo}, (True, "PreSync")),
            (job("a", PRE), {"annotations": {HOOK: None}}, (False, "Sync")),
            (secret("x", PRE), {"annotations": {"helm.sh/hook": None}}, (False, "Sync")),
            (secret("x", PRE), {"annotations": helm, "hooks": "drop"}, "dropped"),
        ]:
            self.assertEqual(planned(resource, **keys), outcome, keys)

    def test_stripping_takes_a_hook_s_wave_and_leaves_an_ordinary_resource_s(self):
        release = [
            secret(name, hook, notes={WAVE: "3"}) for name, hook in (("a", PRE), ("b", None))
        ]
        result = self.rewrite(release, "--strip", "Secret")
        self.assertEqual([wave_of(resource) for resource in result.values()], [None, 3])
