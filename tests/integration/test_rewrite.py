"""The rewrite: what one resource and its rules decide."""

import json

from finding_test import ANY
from releases import (
    ARGO,
    HOOK,
    OPTIONS,
    POLICY,
    POST,
    PRE,
    SUCCEEDED,
    WAVE,
    app,
    crd,
    job,
    rule,
    thing,
)
from support import Test, dump, load, notes

ANEW = "BeforeHookCreation"
NEVER_PRUNED = {OPTIONS: "Prune=false", ARGO + "compare-options": "IgnoreExtraneous"}


class OneResource(Test):
    def after(self, resource, *args, **options):
        (result,) = self.rewrite([resource], *args, **options).values()
        return result


class Default(OneResource):
    def test_waves_and_phases_follow_the_events(self):
        for events, wave, phases in [
            ("pre-install", -995, "Sync"),
            ("pre-upgrade", -995, "Sync"),
            (" PRE-Install , pre-rollback", -995, "Sync"),
            ("post-install,pre-upgrade", 0, "Sync"),
            ("post-install", 1005, "Sync"),
            ("post-upgrade", 1005, "Sync"),
        ]:
            with self.subTest(events):
                expected = {HOOK: phases, POLICY: ANEW, WAVE: str(wave)}
                self.assertEqual(notes(self.after(job("a", events, 5), *ANY)), expected)

    def test_each_later_run_is_a_hook_of_its_own(self):
        for events, expected in [
            ("pre-install,post-upgrade", {"a": "Sync -995", "a-post": "Sync 1005"}),
            ("post-install,pre-upgrade,post-upgrade", {"a": "Sync 0", "a-post": "Sync 1005"}),
            (
                "post-install,pre-delete,post-delete",
                {"a": "Sync 1005", "a-pre-delete": "PreDelete 5", "a-post-delete": "PostDelete 5"},
            ),
        ]:
            result = self.rewrite([job("a", events, 5)], *ANY).values()
            runs = {r["metadata"]["name"]: f"{notes(r)[HOOK]} {notes(r)[WAVE]}" for r in result}
            self.assertEqual(runs, expected)

    def test_a_later_run_s_name_fits_and_is_free(self):
        for release in (
            [job("a" * 63, f"{PRE},{POST}")],
            [job("a", f"{PRE},{POST}"), job("a-post")],
        ):
            names = {r["metadata"]["name"] for r in self.rewrite(release).values()}
            self.assertEqual(len(names), len(release) + 1)
            self.assertLessEqual(max(map(len, names)), 63)

    def test_without_the_split_one_hook_has_every_phase(self):
        config = {"ignore": [{"finding": "split-hook"}]}
        task = self.after(job("a", "pre-install,post-upgrade,pre-delete"), config=config)
        self.assertEqual(notes(task)[HOOK], "Sync,PostSync,PreDelete")

    def test_only_tasks_and_helpers_stay_hooks(self):
        for resource, policy in [
            (thing("Pod", "a", PRE), ANEW),
            (thing("Workflow", "a", PRE, policy="hook-failed"), ANEW + ",HookFailed"),
            (thing("Role", "a", PRE, policy="Hook-Succeeded"), ANEW + ",HookSucceeded"),
            (thing("Role", None, PRE, meta={"generateName": "a-"}), ANEW),
            (thing("Role", "a", PRE, policy="hook-failed"), None),
            (crd(PRE, policy=SUCCEEDED), None),
        ]:
            with self.subTest(resource):
                hook = {HOOK: "Sync", POLICY: policy} if policy else NEVER_PRUNED
                self.assertEqual(notes(self.after(resource)), {**hook, WAVE: "-1000"})

    def test_a_kind_of_another_group_is_no_job_for_its_name(self):
        for kind in ("Job", "Pod"):
            foreign = thing(kind, "etl", PRE, apiVersion="glue.aws.upbound.io/v1beta1")
            self.assertNotIn(HOOK, notes(self.after(foreign)))
            on_change = self.after(foreign, config=rule({}, run="on-change"))
            self.assertEqual(on_change["metadata"]["name"], "etl")

    def test_weights_are_read_as_helm_reads_them(self):
        for weight, wave in [("+7", -993), ("007", -993), (" 7", -1000), ("7.5", -1000)]:
            self.assertEqual(notes(self.after(job("a", PRE, weight)))[WAVE], str(wave))

    def test_an_existing_wave_stands_in_for_the_weight(self):
        self.assertEqual(notes(self.after(job("a", POST, 9, notes={WAVE: "2"})))[WAVE], "1002")

    def test_idle_hooks_and_argo_hooks_are_left(self):
        events = ["pre-delete", "post-rollback", "test", "test-success", "crd-install", "other"]
        release = [job(event, event, 3) for event in events]
        text = dump([*release, job("own", PRE, 3, notes={HOOK: "PostSync"})])
        self.assertEqual(self.hook2wave(text).stdout, text)


class Corrections(OneResource):
    def test_a_ttl_under_a_minute_gives_way_to_hook_succeeded(self):
        short = self.after(job("a", POST, spec={"ttlSecondsAfterFinished": 59}))
        self.assertEqual(list(short["spec"]), ["template"])
        self.assertEqual(notes(short)[POLICY], ANEW + ",HookSucceeded")
        long = self.after(job("a", POST, spec={"ttlSecondsAfterFinished": 60}))
        self.assertEqual((long["spec"]["ttlSecondsAfterFinished"], notes(long)[POLICY]), (60, ANEW))

    def test_size_is_judged_as_json(self):
        for value, expected in [
            ("x" * 262000, "Prune=false,ServerSideApply=true"),
            ("<" * 45000, "Prune=false,ServerSideApply=true"),
            ("\n" * 135000, "Prune=false,ServerSideApply=true"),
            ("x" * 250000, "Prune=false"),
            ([[[[[[[[list(range(20000))]]]]]]]], "Prune=false"),
        ]:
            big = thing("Widget", "a", notes={OPTIONS: "Prune=false"}, spec=value)
            self.assertEqual(notes(self.after(big))[OPTIONS], expected)

    def test_annotations_count_twice_towards_the_size(self):
        self.assertIn(OPTIONS, notes(self.after(thing("Widget", "a", notes={"k": "x" * 135000}))))

    def test_backups_get_labels_without_tracking(self):
        tracked = {"app.kubernetes.io/instance": "x", "argocd.argoproj.io/instance": "x"}
        placeholder = {"app.kubernetes.io/created-by": "velero"}
        for own, given, expected in [
            ({**tracked, "on": "1"}, None, {"on": "1"}),
            (tracked, {}, placeholder),
            (None, None, placeholder),
            ({"a": "b"}, {**tracked, "c": "d"}, {"c": "d"}),
            ({"a": "b"}, dict(tracked), placeholder),
        ]:
            spec = {} if given is None else {"template": {"metadata": {"labels": given}}}
            result = self.after(thing("Schedule", "a", meta={"labels": own}, spec=spec))
            self.assertEqual(result["spec"]["template"]["metadata"]["labels"], expected)
            self.assertEqual(result["metadata"]["labels"], own)

    def test_a_schedule_of_another_group_is_not_velero_s(self):
        other = {**thing("Schedule", "a", spec={}), "apiVersion": "k8up.io/v1"}
        self.assertEqual(self.after(other), other)

    def test_ignore_turns_a_correction_off(self):
        for finding, resource in [
            ("too-large", thing("Widget", "a", spec="x" * 300000)),
            ("not-a-string", thing("Widget", "a", notes={"k": 1})),
            ("generated-backups", thing("Schedule", "a", spec={})),
        ]:
            self.assertNotEqual(self.after(resource), resource)
            config = {"ignore": [{"finding": finding}]}
            self.assertEqual(self.after(resource, config=config), resource)
        short = job("a", POST, spec={"ttlSecondsAfterFinished": 0})
        kept = self.after(short, config={"ignore": [{"finding": "short-ttl"}]})
        self.assertEqual(kept["spec"], short["spec"])


class Rules(OneResource):
    def test_modes_apply_to_both_kinds_of_hook(self):
        for hook in (job("a", PRE, 2), job("a", notes={HOOK: "PreSync", POLICY: ANEW, WAVE: "2"})):
            for mode, expected in [
                ("convert", {WAVE: "-998", **NEVER_PRUNED}),
                ("strip", {}),
                ("keep", notes(hook)),
            ]:
                self.assertEqual(notes(self.after(hook, config=rule({}, hooks=mode))), expected)
            dropped = self.hook2wave([hook], "--allow-empty", config=rule({}, hooks="drop"))
            self.assertEqual(dropped.stdout, "")

    def test_an_uninstall_hook_is_unhooked_only_by_name(self):
        wipe = job("wipe", "pre-delete")
        for match in ({}, {"kind": "Job"}, {"event": "*"}, {"event": "pre-*"}):
            self.assertEqual(self.after(wipe, config=rule(match, hooks="strip")), wipe)
        named = rule({"event": "pre-delete"}, hooks="strip")
        self.assertEqual(notes(self.after(wipe, config=named)), {})

    def test_the_last_match_wins_key_by_key(self):
        rules = [
            {"match": {"name": "a"}, "hooks": "convert", "wave": 1, "annotations": {"k": "1"}},
            {"match": {}, "wave": 2, "annotations": {"j": "2"}},
            {"match": {"kind": "job"}, "annotations": {"k": "3"}},
            {"match": {}, "except": {"name": "a"}, "wave": 4},
        ]
        result = self.after(job("a", PRE), config={"rules": rules})
        self.assertEqual(notes(result), {WAVE: "2", "k": "3", "j": "2", **NEVER_PRUNED})

    def test_every_field_of_a_match_must_hold(self):
        subject = job("shop-db", PRE, meta={"labels": {"tier": "web"}}, notes={"team": "x"})
        for key, right, wrong in [
            ("group", "batch", "core"),
            ("kind", ["Pod", "JOB"], "Jo"),
            ("name", "*-db", "Shop-db"),
            ("namespace", "demo", "other"),
            ("event", "pre-upgrade", "post-*"),
            ("labels", {"tier": "web"}, {"tier": "web", "other": "*"}),
            ("annotations", {"team": "?"}, {"tier": "*"}),
        ]:
            for value in (right, wrong):
                config = rule({"kind": "*", key: value}, annotations={"hit": "yes"})
                result = self.after(subject, "-n", "demo", config=config)
                self.assertEqual("hit" in notes(result), value is right, (key, value))

    def test_options_merge_by_name(self):
        given = thing("Widget", "a", notes={OPTIONS: "Prune=true,Validate=false"})
        flags = [f"--annotate=Widget:{OPTIONS}={o}" for o in ("Prune=false", "Delete=false")]
        merged = notes(self.after(given, *flags))[OPTIONS]
        self.assertEqual(merged, "Prune=false,Validate=false,Delete=false")
        self.assertEqual(notes(self.after(given, config=rule({}, annotations={OPTIONS: None}))), {})


class OnChange(Test):
    CONFIG = rule({}, run="on-change")

    def name_of(self, text):
        return load(self.hook2wave(text, config=self.CONFIG).stdout)[0]["metadata"]["name"]

    def test_the_name_is_the_same_in_every_release(self):
        """A new hash would rerun every user's migrations."""
        self.assertEqual(self.name_of([job("migrate", PRE)]), "migrate-a85e4b9ae0")

    def test_the_name_follows_the_spec_and_not_its_spelling(self):
        original = job("a", PRE, spec={"backoffLimit": 16}, container={"args": ["x y\n"]})
        name = self.name_of([original])
        respelled = """
            kind: Job # comment
            spec:
              ttlSecondsAfterFinished: 5
              template: {spec: {containers: [{args: ["x\\x20y\\n"], image: 'app:1', name: main}]}}
              backoffLimit: 0x10
            metadata: {name: a, labels: {new: label}, annotations: {helm.sh/hook: post-install}}
        """
        self.assertEqual(self.name_of(respelled), name)
        self.assertEqual(self.name_of(json.dumps(original, sort_keys=True)), name)
        original["spec"]["backoffLimit"] = "16"
        self.assertNotEqual(self.name_of([original]), name)

    def test_long_names_fit_and_stay_apart(self):
        names = {self.name_of([job("x" * 51 + "-" + end * 20, PRE)]) for end in "ab"}
        self.assertEqual(len(names), 2)
        for name in names:
            self.assertRegex(name, r"^x{51}-[0-9a-f]{10}$")

    def test_only_jobs_that_a_sync_runs_are_renamed(self):
        release = [job("wipe", "pre-delete"), app()]
        self.assertEqual(list(self.rewrite(release, config=self.CONFIG).values()), release)


class Operation(Test):
    RELEASE = [
        job("seed", "post-install"),
        job("check", "pre-upgrade"),
        job("migrate", "post-install,pre-upgrade"),
        job("sweep", "pre-upgrade,pre-delete"),
        thing("Role", "helper", "pre-upgrade", policy=SUCCEEDED),
        thing("Role", "lasting", "pre-install"),
    ]

    def outcome(self, operation):
        result = self.rewrite(self.RELEASE, "--operation", operation).values()
        return {r["metadata"]["name"]: notes(r).get(WAVE, notes(r).get(HOOK)) for r in result}

    def test_install(self):
        expected = {"seed": "1001", "migrate": "1000", "sweep": "PreDelete", "lasting": "-1000"}
        self.assertEqual(self.outcome("install"), expected)

    def test_upgrade(self):
        expected = dict.fromkeys(["check", "helper", "lasting"], "-1000")
        expected |= {"migrate": "-999", "sweep": "-998", "sweep-pre-delete": "0"}
        self.assertEqual(self.outcome("upgrade"), expected)
