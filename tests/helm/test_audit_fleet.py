"""`audit` with the real Helm and Kustomize, beyond what tests/live compares with Argo CD."""

import shutil

from serving import serve

from fleets import Fleet, app_set, deployed, listed, settings
from support import HELM, ROOT, dump

NEEDS = """apiVersion: v2
name: top
version: 1.0.0
dependencies: [{name: shop, version: 1.0.0, repository: '%s'}]"""


class RealTools(Fleet):
    def setUp(self):
        super().setUp()
        self.env["PATH"] += f":{HELM[4].parent}"
        logs = self.write("bin/helm", f'#!/bin/sh\necho "$1" >>"$CALLS"\nexec {HELM[4]} "$@"')
        logs.chmod(0o755)
        shutil.copytree(ROOT / "examples/gitops/charts/shop", self.folder / "repo/shop")

    def checkout(self):
        return sorted((self.folder / "repo").rglob("*"))


class GoTemplates(RealTools):
    def go(self, generator, **more):
        return [app_set(generator, **{"name": "{{ .name }}", "goTemplate": True} | more)]

    def test_one_call_of_helm_serves_a_set_with_either_helm(self):
        inputs = self.go(
            listed("A_1", "B_2"), name="{{ .name | normalize }}{{ .no.key | default 0 }}"
        )
        self.assertEqual(self.verdicts(inputs), ["a-10 fine", "b-20 fine"])
        self.assertEqual(self.calls(), "template\n")
        self.assertEqual(len(self.rows(inputs, env={"HOOK2WAVE_HELM": str(HELM[3])})), 2)

    def test_a_parameter_stays_text(self):
        inputs = self.go(listed("a", to='{{ "fine" }}'), path="{{ .to }}")
        self.assertIn('its path "{{ "fine" }}" is no folder', self.error(inputs))
        self.assertIn(
            "uses tpl", self.error(self.go(listed("a"), path="{{ tpl .name . }}"), "skipped")
        )

    def test_a_missing_key_is_named(self):
        inputs = self.go(
            listed("a"), path='{{ .to | default "fine" }}', goTemplateOptions=["missingkey=error"]
        )
        self.assertIn('the key "to"', self.error(inputs))

    def test_a_message_has_no_value_of_a_generator_s(self):
        error = self.error(
            self.go(listed("a", key='hun"ter\n22'), path="{{ fail .key }}"), "skipped"
        )
        self.assertIn("evaluate its templates: ***;", error)


class Dependencies(RealTools):
    def test_the_user_s_credentials_count(self):
        self.call("helm", "package", "repo/shop", "-d", "served")
        self.call("helm", "repo", "index", "served")
        url = f"http://{serve(self, self.folder / 'served', login='me:a-password')}"
        self.write("repo/top/Chart.yaml", NEEDS % url)
        self.assertIn("401", self.error([deployed("top", "top")]))
        self.call("helm", "repo", "add", "mine", url, "--username=me", "--password=a-password")
        for repository in (url, "@mine"):
            self.write("repo/top/Chart.yaml", NEEDS % repository)
            self.assertEqual(self.verdicts([deployed("top", "top")], status=1), ["top broken"])

    def test_they_are_built_once_in_a_copy_of_only_what_is_needed(self):
        self.write("repo/top/Chart.yaml", NEEDS % "file://../shop")
        self.write("repo/.env", "A=untracked")
        (self.folder / "repo/vendor").mkdir()
        (self.folder / "repo/top/charts").symlink_to(self.folder / "repo/vendor")
        logs = self.folder / "bin/helm"
        logs.write_text(
            logs.read_text().replace("exec", '[ "$1" != dependency ] || ls -A .. >>"$CALLS"\nexec')
        )
        before = self.checkout()
        self.rows([deployed(name, "top") for name in "abc"], "--jobs=1", status=1)
        self.assertEqual(self.checkout(), before)
        self.assertEqual(
            self.calls().split(),
            ["template", "dependency", "shop", "top", "vendor", *["template"] * 6],
        )

    def test_helm_shows_no_value_of_the_application_s(self):
        self.write("repo/shop/templates/all.yaml", "{{ fail (toJson .Values.own) }}")
        own = {"env": [{"name": "A", "value": 'hun"ter\n<sec&ond>'}], "pin": 123456}
        error = self.error([deployed("shop", "shop", helm={"valuesObject": {"own": own}})])
        self.assertNotRegex(error, "hun|ter|sec|ond|123456")
        self.assertIn("templates/all.yaml", error)


class Kustomize(RealTools):
    def setUp(self):
        super().setUp()
        self.write("repo/fine/kustomization.yaml", "resources: [all.yaml]")

    def test_the_example_of_patches_is_judged(self):
        for name in ("patches", "chart"):
            shutil.copytree(ROOT / "examples" / name, self.folder / "repo" / name)
        apps, before = [deployed("shop", "patches")], self.checkout()
        options = "--enable-helm --load-restrictor LoadRestrictionsNone"
        for given in ([], [settings({"kustomize.buildOptions": options})]):
            self.assertEqual(self.verdicts(apps + given), ["shop fine"])
        lacks = [settings({"kustomize.buildOptions": "--enable-helm"})]
        self.assertIn("is not in or below", self.error(apps + lacks))
        self.rows(apps + lacks, config={"argocd": {"kustomizeBuildOptions": options}})
        self.assertEqual(self.checkout(), before)

    def test_a_repository_cannot_have_kustomize_run_a_program(self):
        plugin = self.write("repo/fine/plugin", f"#!/bin/sh\ntouch {self.folder}/ran; cat")
        plugin.chmod(0o755)
        notes = {"config.kubernetes.io/function": "exec: {path: ./plugin}"}
        self.write(
            "repo/fine/own.yaml",
            dump(
                [
                    {
                        "apiVersion": "a/v1",
                        "kind": "A",
                        "metadata": {"name": "a", "annotations": notes},
                    }
                ]
            ),
        )
        self.write(
            "repo/fine/kustomization.yaml", "resources: [all.yaml]\ntransformers: [own.yaml]"
        )
        options = "--enable-alpha-plugins --enable-exec --enable-helm"
        apps = [deployed("shop"), settings({"kustomize.buildOptions": options})]
        self.assertIn("argocd.kustomizeBuildOptions", self.error(apps, "skipped"))
        self.assertFalse((self.folder / "ran").exists())
        self.rows(apps, config={"argocd": {"kustomizeBuildOptions": options}})
        self.assertTrue((self.folder / "ran").exists())

    def test_no_setting_is_a_flag_or_a_path_outside(self):
        outside = self.write("outside/kustomization.yaml", "kind: Component")
        for kustomize, cause in [
            ({"components": ["../../outside"]}, "outside the repository"),
            ({"components": [str(outside.parent)]}, "outside the repository"),
            ({"patches": [{"path": str(outside)}]}, "outside the checkout"),
            ({"images": ["--help"]}, "kustomize edit failed"),
        ]:
            self.assertIn(cause, self.error([deployed("shop", kustomize=kustomize)]))

    def test_kustomize_shows_no_value_of_the_application_s(self):
        patch = "- {op: replace, path: /no/such, value: hunter22}\n- op: [hunter23"
        self.assertNotIn(
            "hunter", self.error([deployed("shop", kustomize={"patches": [{"patch": patch}]})])
        )

    def test_an_overlay_of_applications_is_built_first(self):
        self.write("repo/base/app.yaml", dump([deployed("shop", "unset")]))
        self.write("repo/base/kustomization.yaml", "resources: [app.yaml]")
        patch = "- {op: replace, path: /spec/source/path, value: hangs}"
        self.write(
            "repo/prod/kustomization.yaml",
            f"resources: [../base]\npatches: [{{target: {{kind: Application}}, patch: '{patch}'}}]",
        )
        self.assertEqual(self.verdicts("", "repo/prod", status=1), ["shop broken"])
        done = self.hook2wave("", "--app=repo/prod", "--repo=repo")
        self.assertIn("sync-wave", done.stdout)
