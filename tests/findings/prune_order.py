from finding_test import Case, Cases, ReleaseTest
from releases import CLAIM, PRE, app, custom, job, secret, service, thing, volume

EARLY = thing("ConfigMap", "x", PRE)


class PruneOrder(Cases, ReleaseTest):
    CASES = [
        Case("note", [EARLY, job("a", PRE), app()], [job("a", PRE), app()]),
        Case("note", [job("a", "pre-upgrade"), app()], [job("a", "post-upgrade"), app()]),
    ]

    def test_what_is_marked(self):
        database = custom("postgresql.cnpg.io/v1", "Cluster", "pg")
        release = [
            EARLY,
            thing(CLAIM, "data"),
            app(),
            database,
            service("app"),
            thing("CronJob", "c"),
            job("once"),
        ]
        everything = {f"{r['kind']}/{r['metadata']['name']}" for r in release}
        for marks, more, marked in [
            ("workloads", [], {f"{CLAIM}/data"}),
            ("workloads", [job("a", PRE)], {f"{CLAIM}/data", "Deployment/app", "Cluster/pg"}),
            ("resources", [], {f"{CLAIM}/data"}),
            ("resources", [job("a", PRE)], everything - {"ConfigMap/x"}),
        ]:
            config = {"pruneLast": marks}
            self.assertEqual(self.having("PruneLast=true", release + more, config=config), marked)

    def test_what_has_moved_ahead_is_marked_if_a_workload_uses_it(self):
        uses = volume(configMap={"name": "x"})
        for pod, marked in ((uses, {"ConfigMap/x"}), ({}, set())):
            release = [thing("ConfigMap", "x"), job("a", PRE, pod=uses), app(pod=pod)]
            self.assertEqual(self.having("PruneLast=true", release), marked | {"Deployment/app"})

    def test_the_application_s_own_option_turns_it_off(self):
        config = {"pruneLast": "application"}
        self.assertEqual(self.having("PruneLast=true", self.CASES[0].raising, config=config), set())

    def test_many_resources_are_one_line_of_text(self):
        release = [secret("x", PRE), job("a", PRE), *(app(f"a{i}") for i in range(40))]
        for args in (["explain"], ["check"], ["explain", "-o", "markdown"]):
            self.assertEqual(self.hook2wave(release, *args).stdout.count("PruneLast"), 1, args)
