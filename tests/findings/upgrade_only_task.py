import base64

from finding_test import ANY, Case, Cases, ReleaseTest, pasted
from releases import POST, PRE, app, job, mounts, script, secret, service, thing, volume


class UpgradeOnlyTask(Cases, ReleaseTest):
    CASES = [
        Case(
            "warning",
            [secret("x"), job("a", "pre-upgrade", pod=mounts("x"))],
            [secret("x", PRE), job("a", "pre-upgrade", pod=mounts("x"))],
            ANY,
        )
    ]

    UPGRADE = [
        secret("x"),
        job("early", "pre-upgrade", 1),
        job("check", "pre-upgrade", 2, pod=mounts("x")),
        job("later", "pre-upgrade", 3),
        job("both", PRE, 4),
    ]

    def test_an_upgrade_check_waits_for_the_install(self):
        waves = {"Job/early": -999, "Job/check": 0, "Job/later": 0, "Job/both": -996}
        self.expect(self.UPGRADE, {**waves, "Secret/x": None}, *ANY)

    def test_an_upgrade_check_gates_a_known_upgrade(self):
        self.expect(self.UPGRADE, {"Job/check": -998, "Secret/x": None}, "--operation", "upgrade")

    def test_a_hook_that_does_not_run_stays_early(self):
        self.expect([*self.UPGRADE, secret("z", "pre-upgrade", 3)], {"Secret/z": -997}, *ANY)

    def test_a_job_that_deletes_or_labels_an_object_stays_ahead_of_it(self):
        for command, severities in [
            ("kubectl delete configmap x --ignore-not-found", []),
            ("kubectl label configmap x a=b || true", []),
            ("NAME=x\nkubectl delete configmap $NAME || true", []),
            ("kubectl delete configmap x", ["warning"]),
            ("kubectl annotate configmap x a=b", ["warning"]),
        ]:
            release = [thing("ConfigMap", "x"), job("a", "pre-upgrade", container=script(command))]
            for args in ([], ANY):
                self.expect(release, {"Job/a": -1000}, *args)
                self.assertEqual(self.severities(release, *args), severities, command)

    def test_a_script_counts_wherever_it_lies(self):
        encoded = base64.b64encode(b"kubectl get service editor").decode()
        for holder, source in [
            (
                thing("ConfigMap", "s", PRE, data={"run.sh": "curl http://editor:80/"}),
                {"configMap": {"name": "s"}},
            ),
            (
                thing("ConfigMap", "s", PRE, data={"run": "curl http://editor:80/"}),
                {"configMap": {"name": "s"}},
            ),
            (
                thing("ConfigMap", "s", PRE, data={"run.txt": "#!/bin/sh\nwget //editor"}),
                {"configMap": {"name": "s"}},
            ),
            (thing("Secret", "s", PRE, data={"run.sh": encoded}), {"secret": {"secretName": "s"}}),
        ]:
            self.expect(
                [service("editor"), holder, job("a", "pre-upgrade", pod=volume(**source))],
                {"Job/a": 0},
                *ANY,
            )

    def test_a_job_that_must_stay_ahead_is_reported_unless_it_checks_first(self):
        stop = "kubectl scale deployment web --replicas=0"
        for command, severities in (
            (stop, ["warning"]),
            (f"if kubectl get deployment web; then {stop}; fi", []),
        ):
            release = [job("a", "pre-upgrade", container=script(command)), job("b", "pre-upgrade")]
            self.assertEqual(self.severities(release, *ANY), severities, command)

    def test_a_need_that_a_kept_hook_misses(self):
        task = job("a", "pre-upgrade", pod=mounts("x"))
        for need, finding in ((secret("x"), self.finding), (secret("x", POST), "late-need")):
            ids = {f["id"] for f in self.findings([need, task], "--as-is")}
            self.assertEqual(ids & {self.finding, "late-need"}, {finding})

    def test_argo_cd_alone_runs_it_on_a_first_sync_too(self):
        for events, command, severities in [
            ("pre-upgrade", "curl http://editor:80/pause", ["warning"]),
            ("pre-upgrade", "kubectl delete service editor", ["warning"]),
            ("pre-upgrade", "kubectl delete service editor || true", []),
            ("pre-upgrade", "curl http://elsewhere:80/pause", []),
            ("post-upgrade", "curl http://editor:80/pause", []),
        ]:
            release = [service("editor"), job("a", events, container=script(command))]
            self.assertEqual(self.severities(release, "--as-is"), severities, command)

    def test_any_warns_of_each_job_that_new_pods_no_longer_wait_for(self):
        release = [job("a", "post-install,pre-upgrade"), app()]
        self.assertEqual(self.severities(release, *ANY), ["warning"])
        self.assertEqual(self.severities(release), [])

    def test_a_job_that_cannot_be_held_stays_ahead_of_the_app_even_with_its_remedy(self):
        call = script("curl http://editor:80/pause")
        task = job("a", "pre-upgrade", container=call, spec={"completions": 2})
        release = [service("editor"), app("editor"), app(), task]
        self.expect(release, {"Job/a": -1000, "Deployment/editor": None})
        (found,) = self.found(release)
        config = pasted(None, found)
        waves = {"Job/a": -1000, "Deployment/editor": -1001, "Service/editor": -1001}
        self.expect(release, waves | {"Deployment/app": None}, config=config)
        self.assertEqual(self.found(release, config=config), [])
