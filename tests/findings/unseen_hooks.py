from finding_test import ReleaseTest
from releases import app


class UnseenHooks(ReleaseTest):
    EXAMPLE = (
        "`helm install --post-renderer hook2wave --post-renderer-args post-render "
        "--post-renderer-args --engine=argocd` under Helm 3"
    )

    def test_unseen_hooks(self):
        for env, warns in (({}, True), ({"HELM_PLUGIN_NAME": "hook2wave"}, False)):
            done = self.hook2wave([app()], "post-render", "--engine=argocd", env=env)
            self.assertEqual("[unseen-hooks]" in done.stderr, warns)
