"""The wrapper and the sidecar in the repo-server's pod."""

import json

from cluster import REPO_SERVER, ContainerTest

from argocd import NAMESPACE
from gitops import Plugin, Wrapper
from releases import PRE, WAVE, thing
from support import dump

# The weight is no number, which is worth a warning.
CHART = dump([thing("ConfigMap", "settings", PRE, "first"), thing("ConfigMap", "ordinary")])


class RepoServer(ContainerTest):
    def renders_in(self, container, kind):
        route = self.open_route(kind)
        route.begin_step()
        result = route.sync([CHART])
        self.assertEqual(str(result), "Succeeded Synced Healthy", result.message)
        settings = json.loads(route.kubectl("get", "configmap/settings", "--output=json"))
        self.assertEqual(settings["metadata"]["annotations"][WAVE], "-1000")
        log = self.cluster.kubectl("--namespace", NAMESPACE, "logs", REPO_SERVER, *container)
        self.assertRegex(log, f"hook2wave: .* in {route.namespace}: .*warning: ConfigMap/settings")

    def test_an_app_renders_through_the_wrapper_and_its_warning_is_in_the_default_log(self):
        self.renders_in([], Wrapper)

    def test_an_app_renders_through_the_sidecar_and_its_warning_is_in_that_log(self):
        self.renders_in(["--container=hook2wave"], Plugin)

    def test_both_have_a_read_only_root(self):
        for container in ("argocd-repo-server", "hook2wave"):
            with self.assertRaisesRegex(RuntimeError, "Read-only file system"):
                self.cluster.kubectl("exec", REPO_SERVER, "-c", container, "--", "touch", "file")

    def test_the_cluster_may_pick_any_user(self):
        """OpenShift gives the whole pod a user that no image knows, and refuses any other."""
        user = {"spec": {"template": {"spec": {"securityContext": {"runAsUser": 54321}}}}}
        with self.cluster.repo_server_stopped():
            self.cluster.kubectl("patch", REPO_SERVER, "--patch", json.dumps(user))
        for container in ("argocd-repo-server", "hook2wave"):
            said = self.cluster.kubectl("exec", REPO_SERVER, "-c", container, "--", "id", "-u")
            self.assertEqual(said, "54321\n")
        pod = json.loads(self.cluster.kubectl("get", REPO_SERVER, "--output=json"))
        for kind in ("initContainers", "containers"):
            for container in pod["spec"]["template"]["spec"][kind]:
                self.assertNotIn("runAsUser", container["securityContext"])
        self.renders_in([], Wrapper)
        self.renders_in(["--container=hook2wave"], Plugin)
