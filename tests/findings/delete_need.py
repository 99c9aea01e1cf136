from finding_test import AS_IS, Case, Cases, ReleaseTest
from releases import HOOK, PRE, SUCCEEDED, account, crd, job, mounts, rights, secret, thing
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

    def test_a_pre_delete_job_finds_all_in_place(self):
        self.assertEqual(self.found([secret("x"), job("z", "pre-delete", pod=mounts("x"))]), [])

    def test_a_crd_needs_no_mark_since_argo_cd_never_deletes_one_with_its_app(self):
        hooks = [crd("pre-install,post-delete"), thing("ConfigMap", "c", "pre-install,post-delete")]
        self.assertEqual(
            self.having("Delete=false", [*hooks, job("z", "post-delete")]), {"ConfigMap/c"}
        )
