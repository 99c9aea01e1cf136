"""`post-render`, and the helm engine. tests/helm has the real Helm."""

from releases import (
    POST,
    PRE,
    WAVE,
    job,
    mounts,
    secret,
    thing,
)
from support import Test, load, notes


class Helm(Test):
    def test_hooks_stay_and_nothing_outside_metadata_changes(self):
        release = [
            job("a", "pre-upgrade", 2, spec={"ttlSecondsAfterFinished": 0}),
            thing("Schedule", "b", POST, spec={}),
            secret("x"),
            secret("x", PRE, notes={"postrenderer.helm.sh/postrender-filename": "x.yaml"}),
        ]
        result = load(self.hook2wave(release, "post-render", "--operation", "install").stdout)
        for before, after in zip(release, result, strict=True):
            self.assertEqual({**after, "metadata": None}, {**before, "metadata": None})
            self.assertLessEqual(notes(before).items(), notes(after).items())
        self.assertEqual([notes(r).get(WAVE) for r in result], ["-998", "1000", None, "-1000"])

    def test_a_shared_config_cannot_make_helm_lose_its_hooks(self):
        result = self.rewrite([job("a", PRE)], "post-render", config={"engine": "argocd"})
        self.assertEqual(notes(result["Job/a"])["helm.sh/hook"], PRE)

    def test_an_unhooked_twin_is_merged(self):
        output = self.hook2wave(
            [secret("x"), secret("x", POST)], "post-render", "--strip", "Secret"
        )
        self.assertEqual(load(output.stdout), [secret("x")])

    def test_without_a_terminal_the_cause_is_logged(self):
        release = [secret("x", PRE), job("a", PRE, pod=mounts("x"))]
        under_helm = {"HELM_PLUGIN_NAME": "hook2wave"}
        log = self.folder / ".local/state/hook2wave/post-render.log"
        self.hook2wave(release, "post-render", "--engine=helm", env=under_helm)
        self.assertFalse(log.exists())
        self.refuses("unhooked-need", release, "post-render", "--strip", "Secret", env=under_helm)
        self.assertIn("Secret/x: it is no longer a hook", log.read_text())
