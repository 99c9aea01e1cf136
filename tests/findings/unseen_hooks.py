from finding_test import ReleaseTest
from releases import app, job, rule

FROM_HELM_4 = app(notes={"postrenderer.helm.sh/postrender-filename": "app.yaml"})


class UnseenHooks(ReleaseTest):
    EXAMPLE = (
        "`helm install --post-renderer hook2wave --post-renderer-args post-render "
        "--post-renderer-args --strip=Secret` under Helm 3"
    )

    def test_whatever_asks_for_hooks_to_go_is_an_error(self):
        for args, config in (
            (["--engine=argocd"], None),
            (["--strip=Secret"], None),
            (["--strip=Deployment"], None),
            ([], rule({"kind": "Secret"}, hooks="convert", optional=True)),
            ([], rule({"event": "test"}, hooks="drop")),
            ([], rule({"kind": "Job"}, run="on-change")),
        ):
            self.refuses("[unseen-hooks]", [app()], "post-render", *args, config=config)

    def test_rules_for_ordinary_resources_work(self):
        for keys in ({"hooks": "drop"}, {"run": "on-change"}, {"annotations": {"a": "b"}}):
            done = self.hook2wave(
                [app(), job("a")], "post-render", config=rule({"name": "a"}, **keys)
            )
            self.assertEqual(done.stderr, "")

    def test_helm_4_is_known_by_the_plugin_s_name_or_by_its_annotation(self):
        for release, plugin, status in (
            ([app()], "hook2wave", 0),
            ([FROM_HELM_4], "ours", 0),
            ([app()], "secrets", 2),
        ):
            env = {"HELM_PLUGIN_NAME": plugin}
            self.hook2wave(release, "post-render", "--engine=argocd", env=env, status=status)

    def test_a_chart_without_hooks_can_accept_it(self):
        config = {"ignore": [{"finding": "unseen-hooks"}]}
        self.hook2wave([app()], "post-render", "--engine=argocd", config=config)
