"""For each finding, a case that raises it and a near miss that does not."""

import re

import yaml

from releases import (
    HOOK,
    OPTIONS,
    POST,
    PRE,
    SUCCEEDED,
    WAVE,
    account,
    app,
    claims,
    crd,
    init,
    job,
    mounts,
    rights,
    rule,
    script,
    secret,
    service,
    thing,
    webhook,
)
from support import ROOT, Test, dump
from tables import FINDINGS

AS_IS, PULUMI = ["--as-is"], ["--engine", "pulumi", "-n", "demo"]
DETECT = ["--operation", "detect", "--release", "shop"]
CLAIM = "PersistentVolumeClaim"
NEEDY = job("a", PRE, pod=mounts("x"))
KEEP = {"helm.sh/resource-policy": "keep"}
MINT = "kubectl create secret generic key --from-literal=k=$RANDOM"
TEARDOWN = job("z", "post-delete", pod=mounts("x"))
FILLER = job("a", PRE, pod=account("a"), container=script("kubectl patch secret x -p $NEW"))
SCALER = thing("HorizontalPodAutoscaler", "a", PRE, spec={"scaleTargetRef": {"name": "app"}})
GUARDED = [app(), service("app"), thing("Widget", "a")]
NAMELESS = {"generateName": "a-"}


def ttl(seconds):
    return [job("a", POST, spec={"ttlSecondsAfterFinished": seconds})]


def schedule(**labels):
    return [thing("Schedule", "a", spec={"template": {"metadata": {"labels": labels}}})]


def scaled(replicas):
    scaler = {"scaleTargetRef": {"name": "app"}, "minReplicas": 2, "maxReplicas": 9}
    return [app(spec=replicas), thing("HorizontalPodAutoscaler", "app", spec=scaler)]


def stateful(**labels):
    return [
        thing("StatefulSet", "a", spec={"volumeClaimTemplates": [{"metadata": {"labels": labels}}]})
    ]


def monitor(label):
    spec = {"selector": {"matchLabels": {label: "shop"}}}
    return [thing("ServiceMonitor", "a", apiVersion="monitoring.coreos.com/v1", spec=spec)]


KAFKA = thing("Kafka", "a", apiVersion="kafka.strimzi.io/v1")
BEFORE_JOBS = rule({"kind": "Deployment"}, before={"kind": "Job"})

# id, severity, raising release, near miss, arguments, config
CASES = [
    ("owned-field", "note", scaled({"replicas": 2}), scaled({}), [], None),
    ("owned-field", "warning", scaled({"replicas": 1}), scaled({}), [], None),
    ("owned-field", "note", [webhook("a", ca="Cg==")], [webhook("a")], [], None),
    ("versioned-claim", "note", stateful(chart="db-1.2.3"), stateful(chart="db"), [], None),
    ("copied-label", "note", [KAFKA], [thing("Widget", "a")], [], None),
    (
        "copied-label",
        "note",
        [thing("Widget", "a")],
        [app()],
        [],
        rule({"kind": "Widget"}, copiesLabels=True),
    ),
    ("tracking-selector", "note", monitor("app.kubernetes.io/instance"), monitor("app"), [], None),
    (
        "operator-deleted-first",
        "note",
        [crd(), app(), thing("Widget", "a")],
        [crd(), app(), thing("Widget", "a", POST)],
        [],
        None,
    ),
    ("rule-order", "note", [app(), job("a", PRE)], [app(), job("a", POST)], [], BEFORE_JOBS),
    (
        "rule-order",
        "warning",
        [app(), job("a", notes={HOOK: "PreSync"})],
        [app(), job("a", POST)],
        [],
        BEFORE_JOBS,
    ),
    (
        "wave-among-hooks",
        "note",
        [app(), job("a", PRE)],
        [app(), job("a", POST)],
        [],
        rule({"kind": "Deployment"}, wave=-1),
    ),
    ("short-ttl", "note", ttl(59), ttl(60), [], None),
    ("short-ttl", "warning", ttl(0), ttl(60), AS_IS, None),
    (
        "too-large",
        "warning",
        [thing("Widget", "a", spec="x" * 262000)],
        [thing("Widget", "a", spec="x" * 262000, notes={OPTIONS: "Replace=true"})],
        AS_IS,
        None,
    ),
    ("not-a-string", "warning", [app(notes={"k": 1})], [app(notes={"k": "1"})], AS_IS, None),
    ("generated-backups", "warning", schedule(), schedule(team="a"), AS_IS, None),
    (
        "twin",
        "warning",
        [secret("x"), secret("x", PRE)],
        [secret("x"), secret("y", PRE)],
        AS_IS,
        None,
    ),
    (
        "upgrade-only-task",
        "warning",
        [secret("x"), job("a", "pre-upgrade", pod=mounts("x"))],
        [secret("x", PRE), job("a", "pre-upgrade", pod=mounts("x"))],
        [],
        None,
    ),
    (
        "awaited-job",
        "warning",
        [app(pod=init("a")), job("a", POST)],
        [app(pod=init("a")), job("a", PRE)],
        AS_IS,
        None,
    ),
    (
        "awaited-job",
        "error",
        [app(pod=init("a")), job("a", POST)],
        [app(), job("a", POST)],
        [],
        rule({"kind": "Job"}, wave=5),
    ),
    (
        "late-need",
        "error",
        [secret("x"), NEEDY],
        [secret("x"), job("a", POST, pod=mounts("x"))],
        [],
        rule({"kind": "Secret"}, wave=5),
    ),
    (
        "late-need",
        "error",
        [secret("x"), NEEDY],
        [secret("x", PRE), NEEDY],
        [],
        rule({"kind": "Job"}, hooks="keep"),
    ),
    (
        "late-need",
        "warning",
        [secret("x", notes={WAVE: "1"}), app(pod=mounts("x"))],
        [secret("x"), app(pod=mounts("x"))],
        [],
        None,
    ),
    (
        "early-claim",
        "warning",
        [thing(CLAIM, "x", PRE), app(pod=claims("x"))],
        [thing(CLAIM, "x", PRE), job("a", PRE, pod=claims("x"))],
        AS_IS,
        None,
    ),
    (
        "pinned-need",
        "warning",
        [secret("x", PRE), job("a", pod=mounts("x"), notes={HOOK: "PreSync"})],
        [secret("x", PRE), job("a", pod=mounts("x"), notes={HOOK: "Sync"})],
        [],
        None,
    ),
    (
        "missing-crd",
        "note",
        [thing("Widget", "a", POST)],
        [thing("Widget", "a", POST), crd()],
        [],
        None,
    ),
    ("large-weight", "note", [job("a", PRE, 1000)], [job("a", PRE, 999)], [], None),
    (
        "unstable-secret",
        "warning",
        [secret("x", "pre-install")],
        [thing("Secret", "x", "pre-install")],
        [],
        None,
    ),
    ("unstable-secret", "note", [secret("x", PRE)], [secret("x")], [], None),
    (
        "install-task-reruns",
        "warning",
        [job("a", "post-install", container=script(MINT))],
        [job("a", POST, container=script(MINT))],
        [],
        None,
    ),
    (
        "install-task-reruns",
        "note",
        [job("a", "post-install")],
        [job("a", "post-upgrade")],
        [],
        None,
    ),
    (
        "immutable-job",
        "warning",
        [job("a", PRE)],
        [job("a", PRE, notes={OPTIONS: "Force=true,Replace=true"})],
        ["--strip", "Job"],
        None,
    ),
    (
        "same-weight-tasks",
        "note",
        [job("a", PRE), job("b", PRE)],
        [job("a", "pre-install"), job("b", "pre-upgrade")],
        [],
        None,
    ),
    (
        "replace-on-hook",
        "warning",
        [job("a", PRE, notes={OPTIONS: "Replace=true"})],
        [secret("a", PRE, notes={OPTIONS: "Replace=true"})],
        [],
        None,
    ),
    (
        "same-weight-tasks",
        "warning",
        [app(pod=init("b")), job("a", POST, 1), job("b", POST, 2)],
        [app(pod=init("a")), job("a", POST, 1), job("b", POST, 2)],
        [],
        None,
    ),
    ("prune-order", "note", [secret("x", PRE)], [secret("x", POST), job("a", PRE)], [], None),
    (
        "kept-resource",
        "note",
        [secret("x", notes=KEEP)],
        [secret("x", notes={**KEEP, OPTIONS: "Prune=confirm"})],
        AS_IS,
        None,
    ),
    (
        "delete-need",
        "warning",
        [secret("x"), TEARDOWN],
        [secret("x", "post-delete"), TEARDOWN],
        AS_IS,
        None,
    ),
    (
        "split-hook",
        "warning",
        [job("a", "post-install,pre-delete")],
        [job("a", POST)],
        [],
        rule({}, wave=1),
    ),
    (
        "immutable-field",
        "note",
        [thing("PriorityClass", "a", PRE)],
        [thing("PriorityClass", "a")],
        [],
        None,
    ),
    (
        "patched-field",
        "warning",
        [secret("x"), FILLER, *rights("a", "secrets")],
        [secret("x"), FILLER, *rights("a", "configmaps")],
        [],
        None,
    ),
    (
        "early-health",
        "warning",
        [SCALER, app()],
        [SCALER, app("other")],
        [],
        rule({"name": "a"}, wave=-1),
    ),
    (
        "post-blocked",
        "note",
        [thing("Ingress", "a"), job("a", POST)],
        [thing("Ingress", "a"), job("a", PRE)],
        [],
        None,
    ),
    (
        "post-blocked",
        "warning",
        [app(spec={"paused": True}), job("a", POST)],
        [app(), job("a", POST)],
        [],
        None,
    ),
    (
        "webhook-not-ready",
        "warning",
        [*GUARDED, webhook("app")],
        [*GUARDED, webhook("app", failurePolicy="Ignore")],
        [],
        rule({"kind": "Widget"}, wave=0),
    ),
    (
        "job-reruns",
        "warning",
        [job("a", spec={"ttlSecondsAfterFinished": 600})],
        ttl(600),
        AS_IS,
        None,
    ),
    (
        "job-reruns",
        "note",
        [job("a", notes={OPTIONS: "Force=true,Replace=true"})],
        [job("a", notes={OPTIONS: "Force=true"})],
        [],
        None,
    ),
    (
        "no-name",
        "warning",
        [thing("Role", None, meta=NAMELESS)],
        [thing("Role", None, PRE, meta=NAMELESS)],
        [],
        None,
    ),
    (
        "held-task",
        "warning",
        [thing("Pod", "a", "pre-install", spec={})],
        [thing("Pod", "a", PRE, spec={})],
        DETECT,
        None,
    ),
    ("adopted-app", "note", [job("a", "pre-install")], [job("a", PRE)], DETECT, None),
    ("adopted-hook", "note", [secret("x", POST)], [secret("x", POST, 0, SUCCEEDED)], [], None),
    ("delete-hook", "note", [job("a", "pre-delete")], [job("a", "pre-rollback")], [], None),
    ("bad-weight", "warning", [job("a", PRE, "1.5")], [job("a", PRE, "+15")], [], None),
    (
        "unknown-event",
        "warning",
        [job("a", "pre-install,preupgrade")],
        [job("a", "Pre-Install, test")],
        [],
        None,
    ),
    (
        "duplicate",
        "warning",
        [job("a", PRE), job("a", POST)],
        [job("a", PRE), job("a", POST, meta={"namespace": "b"})],
        [],
        None,
    ),
    ("unused-rule", "warning", [app()], [app(), secret("x")], ["--strip", "Secret"], None),
    (
        "dropped-need",
        "error",
        [secret("x"), NEEDY],
        [secret("x"), thing("SealedSecret", "x"), NEEDY],
        [],
        rule({"kind": "Secret"}, hooks="drop"),
    ),
    (
        "renamed-job",
        "warning",
        [job("a", PRE), app(pod=init("job/a"))],
        [job("a", PRE), app(pod=init("job/a-b"))],
        [],
        rule({}, run="on-change"),
    ),
    (
        "renamed-job",
        "warning",
        [job("a", PRE), thing("Role", "r", rules=[{"resourceNames": ["a"]}])],
        [job("a", PRE), thing("Role", "a")],
        [],
        rule({}, run="on-change"),
    ),
    ("not-a-resource", "warning", [app(), {"NOTES": "hello"}], [app(), None], [], None),
    ("no-resources", "warning", [], [app()], [], None),
    (
        "deleted-on-every-sync",
        "warning",
        [secret("x", PRE)],
        [secret("x", PRE, 0, SUCCEEDED)],
        AS_IS,
        None,
    ),
    ("never-applied", "warning", [job("a", "Pre-Install")], [job("a", "pre-install")], AS_IS, None),
    (
        "job-cannot-rerun",
        "warning",
        [job("a", PRE, 0, "hook-succeeded")],
        [job("a", PRE, 0, SUCCEEDED)],
        AS_IS,
        None,
    ),
    (
        "runs-too-early",
        "warning",
        [job("a", "post-install,pre-upgrade")],
        [job("a", f"{PRE},{POST}")],
        AS_IS,
        None,
    ),
    (
        "unhooked-need",
        "error",
        [secret("x", PRE), NEEDY],
        [secret("x", PRE), job("a", POST, pod=mounts("x"))],
        ["--engine", "helm", "--strip", "Secret"],
        None,
    ),
    (
        "unhooked-need",
        "error",
        [secret("x", PRE, 0, SUCCEEDED), NEEDY],
        [secret("x", PRE), NEEDY],
        ["--engine", "helm", "--strip", "Job"],
        None,
    ),
    ("dropped-hooks", "warning", [app(), job("a", "test")], [app(), job("a", POST)], PULUMI, None),
    (
        "permanent-helper",
        "warning",
        [thing("ClusterRoleBinding", "a", PRE, 0, SUCCEEDED)],
        [thing("ClusterRoleBinding", "a", PRE)],
        PULUMI,
        None,
    ),
    (
        "unknown-scope",
        "warning",
        [thing("Widget", "a", PRE), app()],
        [thing("Widget", "a", PRE), crd(), app()],
        PULUMI,
        None,
    ),
    (
        "cannot-link",
        "error",
        [thing("Role", "a,b", PRE), app()],
        [thing("Role", "a:b", PRE), app()],
        PULUMI,
        None,
    ),
]
# Raised by something other than one `check`, and tested below.
ELSEWHERE = {
    "unstable-field",
    "unstable-name",
    "secret-in-output",
    "stream-unchecked",
    "unseen-hooks",
}
CATALOGUE = [finding.id for finding in FINDINGS]


def pasted(config, found):
    merged = dict(config or {})
    for key, value in yaml.safe_load(found["remedy"]).items():
        merged[key] = merged.get(key, []) + value if isinstance(value, list) else value
    return merged


def about(found):
    return found["id"], found["kind"], found["name"]


class Findings(Test):
    def test_each_is_raised_and_has_a_near_miss(self):
        for finding, severity, raising, near_miss, args, config in CASES:
            with self.subTest(finding=finding, severity=severity):
                found = [
                    f for f in self.findings(raising, *args, config=config) if f["id"] == finding
                ]
                self.assertEqual({f["severity"] for f in found}, {severity})
                self.assertNotIn("hunter2", str(found))
                self.assertNotRegex(found[0]["message"] + found[0]["help"], r"\{[a-z-]+\}")
                missed = self.findings(near_miss, *args, config=config)
                self.assertNotIn(finding, [f["id"] for f in missed])

    def remains(self, finding, release, args, config):
        found = self.findings(release, *args, config=config)
        return any(f["id"] == finding and not f["corrected"] for f in found)

    def test_pasting_a_remedy_settles_the_finding(self):
        for finding, raising, args, config, found in self.cases_with_a_config_to_paste():
            if args == AS_IS or found["corrected"]:
                continue
            with self.subTest(finding=finding, severity=found["severity"]):
                # A flag comes after every rule, so it is given as the rule that it stands for.
                if "--strip" in args:
                    args, config = args[:-2], rule({"kind": args[-1]}, hooks="strip")
                self.assertTrue(self.remains(finding, raising, args, config))
                self.assertFalse(self.remains(finding, raising, args, pasted(config, found)))

    def test_a_remedy_for_argo_cd_alone_works_without_the_correction(self):
        """A rewrite would mend these by itself, so that is turned off, and its output judged."""

        def output_has(finding, release, config):
            output = self.hook2wave(release, config=config).stdout
            return self.remains(finding, output, AS_IS, None)

        for finding, raising, args, _, found in self.cases_with_a_config_to_paste():
            if args != AS_IS:
                continue
            with self.subTest(finding=finding):
                config = rule({}, hooks="keep", protectBackups=False)
                # These two remedies ask for the correction itself.
                if finding not in ("twin", "generated-backups"):
                    config["ignore"] = [{"finding": finding}]
                self.assertTrue(output_has(finding, raising, config))
                self.assertFalse(output_has(finding, raising, pasted(config, found)))

    def test_pasting_turns_a_correction_off(self):
        for finding, raising, args, config, found in self.cases_with_a_config_to_paste():
            if not found["corrected"]:
                continue
            with self.subTest(finding=finding, severity=found["severity"]):
                after = pasted(config, found)
                left = self.findings(raising, *args, config=after)
                self.assertNotIn(about(found), map(about, left))
                if "keepCorrection" not in found["remedy"]:
                    self.assertNotEqual(
                        self.hook2wave(raising, *args, "--release=a", config=after).stdout,
                        self.hook2wave(raising, *args, "--release=a", config=config).stdout,
                    )

    def cases_with_a_config_to_paste(self):
        """The live suite pastes commands, and test_application.py what is for the Application."""
        for finding, _, raising, _, args, config in CASES:
            found = next(
                f for f in self.findings(raising, *args, config=config) if f["id"] == finding
            )
            if found["remedy"] and not found["remedy"].startswith(("kubectl", "spec:")):
                yield finding, raising, args, config, found

    def test_accepting_a_warning_leaves_the_manifests_as_they_were(self):
        accepted = set()
        for finding, _, raising, _, args, config in CASES:
            for found in self.findings(raising, *args, config=config):
                is_acceptable = found["severity"] == "warning" and "accept this" in found["help"]
                if found["id"] != finding or not is_acceptable or args == AS_IS:
                    continue
                with self.subTest(finding=finding):
                    accepting = {**(config or {}), **yaml.safe_load(found["remedy"])}
                    self.assertEqual(
                        self.rewrite(raising, *args, config=accepting),
                        self.rewrite(raising, *args, config=config),
                    )
                    left = self.findings(raising, *args, config=accepting)
                    self.assertNotIn(finding, [f["id"] for f in left])
                    accepted.add(finding)
        self.assertLessEqual({"held-task", "pinned-need"}, accepted)

    def test_none_is_left_without_a_case(self):
        self.assertEqual({case[0] for case in CASES} | ELSEWHERE, set(CATALOGUE))

    def test_the_page_lists_them_all(self):
        page = (ROOT / "docs/findings.md").read_text()
        self.assertEqual(re.findall(r"(?m)^\| `([a-z-]+)` \|", page), CATALOGUE)

    def test_as_is_faults_what_argo_cd_alone_gets_wrong(self):
        sound = {"generated-name", "large-weights", "uninstall-hooks"}
        for path in sorted(ROOT.glob("tests/cases/release-*/input.yaml")):
            with self.subTest(path.parent.name):
                status = int(path.parent.name.removeprefix("release-") not in sound)
                self.hook2wave(path.read_text(), "check", "--as-is", status=status)

    def test_as_is_accepts_the_rewritten_release(self):
        output = self.hook2wave((ROOT / "examples/demo/input.yaml").read_text()).stdout
        self.assertEqual(self.findings(output, "--as-is"), [])

    def test_no_marker_is_offered_under_a_guessed_name(self):
        def adoption(*args):
            found = self.findings([job("a", "pre-install")], "--operation=detect", *args)
            return next(f for f in found if f["id"] == "adopted-app")

        self.assertIn("configmap shop-hook2wave-installed", adoption("--release=shop")["remedy"])
        self.assertIsNone(adoption()["remedy"])
        self.assertIn("--release", adoption()["help"])

    def test_secret_in_output(self):
        for release, warns in (([secret("x")], True), ([thing("SealedSecret", "x")], False)):
            done = self.hook2wave(release, "--output-dir", "out")
            self.assertEqual("[secret-in-output]" in done.stderr, warns)

    def test_unseen_hooks(self):
        for env, warns in (({}, True), ({"HELM_PLUGIN_NAME": "hook2wave"}, False)):
            done = self.hook2wave([app()], "post-render", "--engine=argocd", env=env)
            self.assertEqual("[unseen-hooks]" in done.stderr, warns)

    def test_stream_unchecked(self):
        for count, warns in ((1999, False), (2000, True)):
            release = [job("a", PRE), *(thing("Role", f"r{i}") for i in range(count))]
            self.assertEqual(
                "[stream-unchecked]" in self.hook2wave(release, "--stream").stderr, warns
            )


class SecondRender(Test):
    def compare(self, first, second):
        found = self.findings(first, "--second-render", self.write("second.yaml", dump(second)))
        return [finding for finding in found if finding["id"].startswith("unstable-")]

    def test_fields_are_named_and_values_are_not(self):
        changed = {**secret("x", PRE), "stringData": {"password": "hunter3"}}
        first = [secret("x", PRE), app(notes={"example.com/sum": "aaa111"})]
        found = self.compare(first, [app(notes={"example.com/sum": "bbb222"}), changed])
        self.assertEqual(
            [(f["id"], f["severity"]) for f in found],
            [("unstable-secret", "warning"), ("unstable-field", "warning")],
        )
        pointers = [
            yaml.safe_load(f["remedy"])["spec"]["ignoreDifferences"][0]["jsonPointers"]
            for f in found
        ]
        self.assertEqual(
            pointers, [["/data", "/stringData"], ["/metadata/annotations/example.com~1sum"]]
        )
        self.assertNotRegex(str(found), "hunter|aaa111|bbb222")

    def test_equal_renders_withdraw_the_guess(self):
        release = [secret("x", "pre-install"), app()]
        self.assertEqual(self.compare(release, [{"kind": "List", "items": release}]), [])

    def test_a_generated_name(self):
        found = self.compare([app("a-1"), secret("x")], [app("a-2"), secret("x")])
        self.assertEqual([f["id"] for f in found], ["unstable-name"] * 2)
