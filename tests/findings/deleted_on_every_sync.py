from finding_test import AS_IS, Case, Cases, ReleaseTest, pasted
from releases import (
    HOOK,
    PRE,
    SUCCEEDED,
    WAVE,
    account,
    app,
    job,
    mounts,
    rights,
    rule,
    runner,
    secret,
    wave_of,
)


class DeletedOnEverySync(Cases, ReleaseTest):
    CASES = [Case("warning", [secret("x", PRE)], [secret("x", PRE, 0, SUCCEEDED)], AS_IS)]

    def test_it_is_a_note_if_a_rule_chose_it(self):
        self.assertEqual(
            self.severities([secret("x", PRE)], config=rule({}, hooks="keep")), ["note"]
        )

    def test_the_chart_s_own_hook_may_have_to_last(self):
        early = {HOOK: "PreSync", WAVE: "-2"}
        release = [
            runner("StatefulSet", "db", notes=early),
            secret("x", notes=early),
            secret("y", notes=early),
            app(pod=mounts("x")),
        ]
        release.append(job("a", notes={HOOK: "PreSync"}, pod=mounts("y")))
        found = self.found(release)
        self.assertEqual(
            {(f["name"], f["severity"]) for f in found}, {("db", "warning"), ("x", "warning")}
        )
        config = pasted(pasted(None, found[0]), found[1])
        result = self.rewrite(release, config=config)
        self.assertEqual(
            [wave_of(result[name]) for name in ("StatefulSet/db", "Job/a")], [-1002, -1000]
        )
        self.assertEqual(
            [f for f in self.findings(release, config=config) if f["severity"] != "note"], []
        )

    def test_it_is_harmful_only_if_something_depends_on_it(self):
        for others, consequence in (
            ([job("a", PRE, pod=account("a"))], None),
            ([app(pod=account("a"))], "harmful"),
        ):
            found = self.found([*rights("a", "secrets", PRE), *others], "--as-is")
            self.assertEqual([f["consequence"] for f in found], [consequence] * 2)

    def test_the_chart_s_own_hook_is_meant_so_if_a_job_may_fill_it(self):
        early = {HOOK: "PreSync"}
        filler = job("a", notes=early, pod=account("a"), container={"args": ["x"]})
        for right, severities in (
            ({}, []),
            ({"resourceNames": ["x"]}, []),
            ({"verbs": ["get"]}, ["warning"]),
        ):
            release = [secret("x", notes=early), app(pod=mounts("x")), filler]
            release += rights("a", "secrets", **right)
            self.assertEqual(self.severities(release), severities, right)

    def test_a_policy_for_failure_alone_has_argo_cd_delete_nothing(self):
        for policy, count in (("hook-failed", 0), ("hook-failed,before-hook-creation", 1)):
            self.assertEqual(len(self.found([secret("x", PRE, 0, policy)], *AS_IS)), count)
        own = {HOOK: "PreSync", HOOK + "-delete-policy": "HookFailed"}
        self.assertEqual(self.found([secret("x", notes=own), app(pod=mounts("x"))]), [])
