"""A real admission webhook, which the API server asks about the release's own Alert."""

from pathlib import Path

from cluster import ContainerTest

from gitops import Alone, Folder
from play import PLACEHOLDER
from releases import custom
from support import dump

RELEASE = Path(__file__).with_name("webhook.yaml").read_text()
CANNOT_ANSWER = 'failed calling webhook "guard.example.com"'


def sync(route, *levels):
    """One sync for each level of the Alert."""
    results = []
    for level in levels:
        route.begin_step()
        text = RELEASE.replace(PLACEHOLDER, route.namespace).replace("high", level)
        results.append(route.sync([text]))
    return results


class Webhook(ContainerTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.route = cls.open_route(Folder)
        cls.corrected = cls.pool.submit(sync, cls.route, "high", "low")
        cls.alone = cls.pool.submit(sync, cls.open_route(Alone), "high")
        ignoring = {"ignore": [{"finding": "webhook-not-ready"}]}
        cls.uncorrected = cls.pool.submit(sync, cls.open_route(Folder, config=ignoring), "high")

    def assert_refused(self, play):
        (result,) = play.result()
        self.assertEqual(result.phase, "Failed")
        self.assertIn(CANNOT_ANSWER, result.message)

    def test_under_argo_cd_alone_the_alert_is_refused(self):
        self.assert_refused(self.alone)

    def test_without_the_correction_it_is_refused_too(self):
        self.assert_refused(self.uncorrected)

    def test_through_hook2wave_it_is_admitted_at_install_and_at_an_upgrade(self):
        for result in self.corrected.result():
            self.assertEqual(str(result), "Succeeded Synced Healthy", result.message)
        self.assertEqual(
            self.route.kubectl("get", "alert/swap", "--template={{.spec.level}}"), "low"
        )

    def test_the_ca_bundle_that_the_job_has_filled_in_stays(self):
        self.corrected.result()
        self.route.begin_step()
        self.assertEqual(str(self.route.refresh()), "Idle Synced Healthy")
        without_level = dump([custom("ops.example.com/v1", "Alert", "empty")])
        with self.assertRaisesRegex(RuntimeError, "denied the request: an Alert needs a level"):
            self.route.kubectl("create", "--filename=-", input=without_level)
