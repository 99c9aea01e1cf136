from finding_test import AS_IS, Case, Cases, ReleaseTest
from releases import (
    HOOK,
    OPTIONS,
    POLICY,
    PRE,
    SUCCEEDED,
    account,
    binding,
    crd,
    job,
    mounts,
    rights,
    rule,
    secret,
    thing,
)
from support import notes

TEARDOWN = job("z", "post-delete", pod=mounts("x"))


class DeleteNeed(Cases, ReleaseTest):
    CASES = [
        Case("warning", [secret("x"), TEARDOWN], [secret("x", "post-delete"), TEARDOWN], AS_IS)
    ]

    def test_all_that_a_post_delete_task_needs_outlives_the_app(self):
        release = [
            thing("Namespace", "ops"),
            thing("ServiceAccount", "a"),
            *rights("a", "secrets"),
            secret("unused"),
        ]
        release.append(
            job("z", notes={HOOK: "PostDelete"}, pod=account("a"), meta={"namespace": "ops"})
        )
        self.assertEqual(
            self.having("Delete=false", release),
            {"Namespace/ops", "ServiceAccount/a", "Role/a", "RoleBinding/a"},
        )

    def test_a_helper_is_created_again_instead(self):
        release = [secret("x", PRE, 0, SUCCEEDED), job("z", "post-delete", pod=mounts("x"))]
        self.assertEqual(notes(self.rewrite(release)["Secret/x"])[HOOK], "Sync,PostDelete")

    def test_only_what_a_sync_removes_is_created_again_for_a_split_job(self):
        task = job("a", PRE + ",pre-delete", pod=mounts("x"))
        for need, phases in [
            (secret("x", PRE, policy=SUCCEEDED), "Sync,PreDelete"),
            (secret("x", PRE + ",pre-delete", policy=SUCCEEDED), "Sync,PreDelete"),
            (secret("x", PRE), None),
            (secret("x"), None),
        ]:
            self.assertEqual(notes(self.rewrite([need, task])["Secret/x"]).get(HOOK), phases)
            is_corrected = phases and "pre-delete" not in notes(need)["helm.sh/hook"]
            self.assertEqual(len(self.found([need, task])), 1 if is_corrected else 0)

    def test_a_helper_that_a_rule_makes_ordinary_is_not_created_again(self):
        release = [
            secret("x", PRE, policy=SUCCEEDED),
            job("a", PRE + ",pre-delete", pod=mounts("x")),
        ]
        self.assertEqual(self.found(release, "--strip", "Secret"), [])

    def test_a_pre_delete_job_finds_all_in_place(self):
        self.assertEqual(self.found([secret("x"), job("z", "pre-delete", pod=mounts("x"))]), [])

    def test_a_crd_needs_no_mark_since_argo_cd_never_deletes_one_with_its_app(self):
        hooks = [crd("pre-install,post-delete"), thing("ConfigMap", "c", "pre-install,post-delete")]
        self.assertEqual(
            self.having("Delete=false", [*hooks, job("z", "post-delete")]), {"ConfigMap/c"}
        )

    def wide_rights(self, *hook):
        subject = {"kind": "ServiceAccount", "name": "a", "namespace": "demo"}
        return [
            thing("ServiceAccount", "a", *hook),
            thing("ClusterRole", "wide", *hook, rules=[]),
            binding(
                "wide", subject, "wide", *hook, kind="ClusterRoleBinding", role_kind="ClusterRole"
            ),
            job("z", "post-delete", pod=account("a")),
        ]

    def test_cluster_wide_rights_last_only_while_the_job_runs(self):
        for hook in ([], [PRE], ["pre-install,post-delete"]):
            release = [*self.wide_rights(*hook), *rights("a", "secrets")]
            result = self.rewrite(release, "-n", "demo")
            self.assertEqual(self.having("Delete=false", release), {"ServiceAccount/a"})
            for original in ("ClusterRole/wide", "ClusterRoleBinding/wide", "Role/a"):
                self.assertEqual(
                    notes(result[f"{original}-post-delete"]),
                    {HOOK: "PostDelete", POLICY: "BeforeHookCreation,HookSucceeded"},
                )
            self.assertEqual(
                [
                    result[f"ClusterRoleBinding/wide{s}"]["roleRef"]["name"]
                    for s in ("", "-post-delete")
                ],
                ["wide", "wide-post-delete"],
            )

    def test_rights_that_are_hooks_themselves_are_deleted_after_use(self):
        result = self.rewrite(self.wide_rights("post-delete"))
        self.assertEqual(len(result), 4)
        for name in ("ClusterRole/wide", "ClusterRoleBinding/wide"):
            self.assertIn("HookSucceeded", notes(result[name])[POLICY])

    def test_rights_whose_deletion_someone_has_settled_stay_as_they_are(self):
        def policy(config=None, **role):
            release = [thing("ServiceAccount", "a"), thing("Role", "a", "post-delete", **role)]
            release += [binding("a", "a", "a"), job("z", "post-delete", pod=account("a"))]
            return notes(self.rewrite(release, config=config)["Role/a"]).get(POLICY)

        self.assertEqual(policy(), "BeforeHookCreation,HookSucceeded")
        self.assertIsNone(policy(policy="hook-succeeded"))
        self.assertIsNone(policy(notes={"helm.sh/resource-policy": "keep"}))
        self.assertIsNone(policy(rule({"kind": "Role"}, hooks="keep")))
        self.assertEqual(policy(notes={POLICY: "HookFailed"}), "HookFailed")

    def test_a_need_that_is_there_for_a_pre_delete_job_only_is_kept_for_longer(self):
        self.assertEqual(
            self.having("Delete=false", [secret("x", "pre-delete"), TEARDOWN]), {"Secret/x"}
        )
        for need in (secret("x", "test"), secret("x", notes={OPTIONS: "Delete=false"})):
            self.assertEqual(self.found([need, TEARDOWN]), [])
        dropping = rule({"kind": "Secret"}, hooks="drop")
        self.assertEqual(self.found([secret("x", "pre-delete"), TEARDOWN], config=dropping), [])

    def test_only_a_namespace_of_the_job_s_name_is_kept(self):
        release = [thing("ConfigMap", "ops"), thing("Namespace", "other")]
        release.append(job("z", "post-delete", meta={"namespace": "ops"}))
        self.assertEqual(self.having("Delete=false", release), set())

    def test_a_binding_is_copied_only_if_it_is_in_another_namespace(self):
        subject = {"kind": "ServiceAccount", "name": "a", "namespace": "demo"}
        for namespace, is_copied in (("other", True), ("demo", False)):
            release = [
                thing("ServiceAccount", "a"),
                binding("b", subject, "absent", meta={"namespace": namespace}),
                job("z", "post-delete", pod=account("a")),
            ]
            result = self.rewrite(release, "-n", "demo")
            self.assertEqual("RoleBinding/b-post-delete" in result, is_copied)

    def test_a_role_that_is_there_anyway_needs_no_copy(self):
        for role in (
            thing("ClusterRole", "wide", "post-delete"),
            thing("ClusterRole", "wide", PRE, policy=SUCCEEDED),
        ):
            release = self.wide_rights()
            release[1] = role
            result = self.rewrite(release, "-n", "demo")
            self.assertNotIn("ClusterRole/wide-post-delete", result)
            self.assertEqual(
                result["ClusterRoleBinding/wide-post-delete"]["roleRef"]["name"], "wide"
            )

    def test_a_binding_whose_copy_s_name_is_taken_outlives_the_app(self):
        taken = thing("ClusterRoleBinding", "wide-post-delete")
        kept = self.having("Delete=false", [*self.wide_rights(), taken], "-n", "demo")
        self.assertEqual(kept, {"ServiceAccount/a", "ClusterRoleBinding/wide", "ClusterRole/wide"})
