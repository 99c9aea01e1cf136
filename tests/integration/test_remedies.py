"""Seeded: each remedy of a generated release, pasted into the config, clears its finding."""

import random

import yaml

from releases import (
    DEPENDS_ON,
    HOOK,
    POST,
    PRE,
    WAVE,
    account,
    app,
    claims,
    init,
    job,
    mounts,
    rule,
    secret,
    service,
    thing,
)
from support import Test, notes

EVENTS = [
    None,
    None,
    PRE,
    POST,
    "pre-install",
    "post-install",
    "pre-upgrade",
    "post-delete",
    "post-install,pre-upgrade",
]
PULUMI = ["--engine", "pulumi", "-n", "ns"]


def release_of(seed):
    choose = random.Random(seed).choice

    def hook():
        own = choose([None] * 6 + [{HOOK: "PreSync"}, {HOOK: "PostSync"}, {WAVE: "2"}])
        event = choose(EVENTS)
        return {"hook": event, "weight": choose([None, -1, 3]) if event else None, "notes": own}

    def pod():
        return choose([{}, mounts("key"), account("ops"), claims("data"), init("wait", "b")])

    things = [
        secret("key", **hook()),
        thing("ServiceAccount", "ops", **hook()),
        thing("PersistentVolumeClaim", "data", **hook()),
        thing("Widget", "w", **hook()),
    ]
    seed_pod = thing("Pod", "seed", **hook(), spec={"containers": [{"name": "c"}], **pod()})
    return [
        *things,
        job("a", **hook(), pod=pod()),
        job("b", **hook(), pod=pod()),
        seed_pod,
        app(pod=pod()),
    ]


def identity(finding):
    """The same fault may come back as an error that blames the pasted rule."""
    return finding["id"], finding["message"].split(" (rule ")[0]


class Remedies(Test):
    def test_pasting_clears_the_finding(self):
        pasted, left = 0, []
        for seed in range(120):
            release, args = release_of(seed), ([], [], PULUMI, ["--operation", "detect"])[seed % 4]
            for found in self.findings(release, *args):
                remedy = found["remedy"] or ""
                if found["corrected"] or not remedy.startswith(("rules", "ignore", "operation")):
                    continue
                pasted += 1
                after = self.findings(release, *args, config=yaml.safe_load(remedy))
                if identity(found) in [identity(f) for f in after if not f["corrected"]]:
                    left.append(f"{seed}: {found['message']}")
        self.assertGreater(pasted, 100)
        self.assertEqual(left, [])

    def test_a_remedy_across_phases_leaves_nothing_to_warn_of(self):
        def argo(phase):
            return {"notes": {HOOK: phase}}

        waiter = app(pod=init("wait", "a"))
        for release in (
            [secret("key", **argo("PostSync")), app(pod=mounts("key"))],
            [secret("key", **argo("PostSync")), job("a", **argo("PreSync"), pod=mounts("key"))],
            [secret("key", POST), job("a", **argo("PreSync"), pod=mounts("key")), waiter],
            [
                thing("PersistentVolumeClaim", "data"),
                job("a", **argo("PostSync"), pod=claims("data")),
            ],
        ):
            (found,) = (f for f in self.findings(release) if f["severity"] != "note")
            after = self.findings(release, config=found["remedy"])
            self.assertEqual([f["message"] for f in after if f["severity"] != "note"], [])

    def test_ignoring_one_user_of_a_dropped_need_keeps_the_other_s_error(self):
        release = [
            secret("key"),
            job("a", PRE, pod=mounts("key")),
            job("b", PRE, pod=mounts("key")),
        ]
        for ignored, other in ("ab", "ba"):
            config = rule({"kind": "Secret"}, hooks="drop") | {
                "ignore": [{"finding": "dropped-need", "match": {"name": ignored}}]
            }
            self.refuses(f"Job/{other}", release, config=config)

    def test_a_post_renderer_s_output_is_repaired(self):
        store = [thing("Widget", "store", PRE, -1)]
        self.assertIn(
            "deleted-on-every-sync", [f["id"] for f in self.findings(store, "--engine", "helm")]
        )
        mirrored = self.hook2wave(store, "post-render").stdout
        self.assertEqual(
            [(f["id"], f["severity"]) for f in self.findings(mirrored, "--as-is")],
            [("deleted-on-every-sync", "warning")],
        )
        self.assertEqual(self.rewrite(mirrored), self.rewrite(store))

    def test_a_stripped_need_of_an_upgrade_task_is_stable(self):
        self.rewrite(
            [secret("db"), job("a", "pre-upgrade", pod=mounts("db"))],
            "--operation",
            "upgrade",
            "--strip",
            "Secret",
        )


class Pulumi(Test):
    def test_a_chart_s_own_dependency_makes_no_cycle(self):
        release = [
            thing("ConfigMap", "c"),
            job("j", "pre-upgrade", notes={DEPENDS_ON: "/namespaces/ns/ConfigMap/c"}),
        ]
        self.assertNotIn(
            DEPENDS_ON,
            notes(self.rewrite(release, *PULUMI, "--operation", "upgrade")["ConfigMap/c"]),
        )

    def test_a_kept_wave_is_stable(self):
        release = [
            thing("ServiceAccount", "a", "pre-install"),
            thing("ConfigMap", "b"),
            secret("c", notes={WAVE: "1"}),
        ]
        self.rewrite(release, *PULUMI, config=rule({"kind": "Secret"}, hooks="keep"))

    def test_it_waits_as_helm_does(self):
        early = {**service("app"), "metadata": thing("Service", "early", PRE)["metadata"]}
        result = self.rewrite([early, service("app"), app(), thing("Pod", "migrate", PRE)], *PULUMI)
        self.assertEqual(
            {name: [key for key in notes(r) if "pulumi" in key] for name, r in result.items()},
            {
                "Service/early": ["pulumi.com/skipAwait"],
                "Service/app": [],
                "Deployment/app": [],
                "Pod/migrate": ["pulumi.com/waitFor"],
            },
        )

    def test_two_huge_waves_are_refused(self):
        self.refuses(
            "cannot-link",
            [thing("Role", f"r{i}", PRE if i % 2 else None) for i in range(3000)],
            *PULUMI,
        )
