from finding_test import ReleaseTest
from releases import ARGO, HOOK, OPTIONS, WAVE, app, rule


class MisspelledAnnotation(ReleaseTest):
    EXAMPLE = "a rule with `annotations: {argocd.argoproj.io/sync-options: Prune=flase}`"

    def test_the_nearest_spelling_is_offered(self):
        for key, value, meant in [
            (OPTIONS, "Validate=false,Prune=flase", "Prune=false"),
            (HOOK, "Presink", "PreSync"),
            (ARGO + "syncwave", "1", "sync-wave"),
            ("argocd.argoproj.com/hook", "Sync", HOOK),
        ]:
            (found,) = self.found([app()], config=rule({}, annotations={key: value}))
            self.assertEqual(found["severity"], "warning")
            self.assertIn(f'did you mean "{meant}"', found["message"])

    def test_what_is_right_or_unlike_anything_passes(self):
        right = {
            OPTIONS: "Prune=false, Delete=confirm",
            ARGO + "manifest-generate-paths": ".",
            WAVE: "1",
        }
        self.assertEqual(self.found([app()], config=rule({}, annotations=right)), [])
