from finding_test import Case, Cases, ReleaseTest
from releases import POST, PRE, account, crd, custom, job, rights, script, thing, volume, wave_of


class MissingCrd(Cases, ReleaseTest):
    CASES = [Case("note", [thing("Widget", "a", POST)], [thing("Widget", "a", POST), crd()])]

    def test_only_a_post_hook_without_its_crd_skips_the_dry_run(self):
        widget = thing("Widget", "a", POST)
        self.assertEqual(self.having("SkipDryRunOnMissingResource=true", [widget]), {"Widget/a"})
        for release in ([widget, crd()], [thing("Widget", "a", PRE)], [thing("Role", "a", POST)]):
            self.assertNotIn("SkipDryRun", self.hook2wave(release).stdout)

    def test_a_later_job_may_bring_it(self):
        text = "apiVersion: v1\nkind: CustomResourceDefinition\nspec:\n  group: example.com\n"
        bundle = thing("ConfigMap", "bundle", data={"widgets.yaml": text})
        applies = {"container": script("kubectl apply -f /b")}
        widget, other = thing("Widget", "a"), custom("other.example/v1", "Gadget", "b")
        for installer in (
            [job("set-up", POST, pod=volume(configMap={"name": "bundle"}), **applies), bundle],
            [job("set-up", POST, container=script(f"kubectl apply -f - <<EOF\n{text}EOF"))],
            [
                job("widget-set-up", POST, pod=account("a")),
                *rights("a", "customresourcedefinitions"),
            ],
        ):
            name = f"Job/{installer[0]['metadata']['name']}"
            release = [*installer, widget, other]
            self.expect(release, {name: 0, "Widget/a": 1, "Gadget/b": None})
            self.assertEqual(self.having("SkipDryRunOnMissingResource=true", release), {"Widget/a"})
            self.assertEqual(self.severities(release, "--as-is"), ["warning"])

    def test_a_job_that_waits_for_a_crd_does_not_bring_it(self):
        waits = script("kubectl wait crd/widgets.example.com --for=condition=Established")
        self.expect(
            [job("widget", POST, container=waits), thing("Widget", "a")],
            {"Job/widget": 1000, "Widget/a": None},
        )

    def test_a_package_may_bring_it(self):
        for package in (
            custom("operators.coreos.com/v1alpha1", "Subscription", "s"),
            custom("pkg.crossplane.io/v1", "Provider", "s"),
        ):
            beside = custom(package["apiVersion"], "Settings", "g")
            self.expect(
                [package, beside, thing("Widget", "a")], {"Widget/a": 1, "Settings/g": None}
            )
            self.assertEqual(
                self.having(
                    "SkipDryRunOnMissingResource=true", [package, beside, thing("Widget", "a")]
                ),
                {"Widget/a"},
            )
            self.expect([package, crd(), thing("Widget", "a")], {"Widget/a": None})

    def test_no_package_brings_argo_cd_s_kinds_or_another_package_s(self):
        release = [
            custom("argoproj.io/v1alpha1", "AppProject", "p"),
            custom("operators.coreos.com/v1alpha1", "Subscription", "s"),
            custom("pkg.crossplane.io/v1", "Provider", "s"),
            thing("ConfigMap", "c"),
        ]
        self.assertEqual(self.having("SkipDryRunOnMissingResource=true", release), set())

    def test_a_right_to_crds_is_a_sign_unless_it_is_an_admin_s(self):
        for resource, names in (
            ("customresourcedefinitions", {"Widget/w"}),
            ("*", set()),
            ("secrets", set()),
        ):
            release = [
                job("a", PRE, pod=account("a")),
                *rights("a", resource),
                thing("Widget", "w"),
            ]
            self.assertEqual(self.having("SkipDryRunOnMissingResource=true", release), names)

    def test_a_job_is_taken_to_install_the_crds_that_it_is_named_after(self):
        installs = script("kubectl apply -f /crds")
        for name, group, wave in [
            ("gauge-crds", "example.com", 1001),
            ("meter-crds", "meter.example.com", 1001),
            ("com-crds", "meter.com", None),
            ("k8s-crds", "meter.k8s.io", None),
            ("other-crds", "meter.example.com", None),
        ]:
            gauge = custom(f"{group}/v1", "Gauge", "a", POST)
            result = self.rewrite([job(name, POST, container=installs), gauge])
            self.assertEqual(wave_of(result["Gauge/a"]), wave or 1000, name)

    def test_of_several_mounted_scripts_only_one_that_the_job_names_counts(self):
        installs = "kubectl apply -f /crds/example.com"
        for data, command, is_installer in [
            ({"a.sh": installs}, "run", True),
            ({"a.sh": installs, "b.sh": "true"}, "/s/a.sh", True),
            ({"a.sh": installs, "b.sh": "true"}, "/s/b.sh", False),
            ({"a": f"#!/bin/sh\n{installs}\n"}, "run", True),
            ({"a": installs}, "run", True),
            ({"a.txt": installs}, "run", False),
        ]:
            mounting = {"pod": volume(configMap={"name": "s"}), "container": {"command": [command]}}
            release = [
                thing("ConfigMap", "s", data=data),
                job("j", POST, **mounting),
                thing("Widget", "a", POST),
            ]
            self.assertEqual(self.waves(release, "Widget/a"), [1000 + is_installer], data)
