from finding_test import ANY, Case, Cases, ReleaseTest, pasted
from releases import (
    PRE,
    ROLE,
    app,
    custom,
    held,
    job,
    mounts,
    rule,
    runner,
    secret,
    service,
    thing,
    variable,
    wave_of,
)
from support import notes

DATABASE = [service("db", 5432), runner("StatefulSet", "db")]
CLIENT = variable("PGHOST", "db")
BACKUP = job("backup", PRE, container=CLIENT)
CLUSTER = custom("postgresql.cnpg.io/v1", "Cluster", "db")


class UpgradeOrder(Cases, ReleaseTest):
    CASES = [
        Case("warning", [*DATABASE, BACKUP], [*DATABASE, job("backup", PRE)], ANY),
        Case("note", [*DATABASE, BACKUP], [*DATABASE, job("a", "pre-install", container=CLIENT)]),
    ]

    def order(self, release, operation, **options):
        """The chart's Jobs that run in that operation, and its workloads, by wave."""
        result = self.rewrite(release, **options)
        skipped = {f"Job/{name}" for name, own in held(result).items() if own != operation}
        shown = [
            name
            for name, r in result.items()
            if name not in skipped and r["kind"] != "Service" and ROLE not in notes(r)
        ]
        return [name.split("/")[1] for name in sorted(shown, key=lambda n: wave_of(result[n]) or 0)]

    def test_each_operation_keeps_helm_s_order_around_the_database(self):
        release = [
            *DATABASE,
            app(),
            job("first", PRE, -9),
            job("mint", "pre-install", -7),
            BACKUP,
            secret("settings", PRE, 2),
            job("seed", "pre-install", 3),
            job("check", "pre-upgrade", 4),
            job("migrate", PRE, 5),
            job("admin", "pre-install", 6),
        ]
        self.assertEqual(
            " ".join(self.order(release, "install")),
            "first mint settings db backup seed migrate admin app",
        )
        self.assertEqual(
            " ".join(self.order(release, "upgrade")),
            "first backup-upgrade settings check migrate-upgrade db app",
        )

    def test_an_install_job_brings_no_database_ahead_of_an_upgrade_job(self):
        release = [*DATABASE, job("a", "pre-install", container=CLIENT), job("b", "pre-upgrade", 9)]
        self.assertEqual(self.order(release, "upgrade"), ["b", "db"])
        self.assertEqual(self.order(release, "install"), ["db", "a"])

    def test_a_job_ahead_of_the_database_is_left_alone(self):
        release = [*DATABASE, job("a", "pre-install", container=CLIENT), job("b", PRE, -2)]
        self.expect(release, {"Job/b": -1002, "StatefulSet/db": -1001})
        self.assertEqual(self.severities(release, *ANY), [])

    def test_an_operator_s_database_counts_by_its_secret(self):
        release = [CLUSTER, app(), job("a", PRE, pod=mounts("db-app"))]
        self.assertEqual(self.order(release, "upgrade"), ["a-upgrade", "db", "app"])
        self.expect(release, {"Cluster/db": -1000, "Job/a": -1000})
        self.assertEqual(self.severities(release, *ANY), ["warning"])

    def test_a_job_that_cannot_be_held_stays_ahead_until_a_rule_says_otherwise(self):
        for database, pod in ((DATABASE, {}), ([CLUSTER], mounts("db-app"))):
            task = job("a", PRE, container=CLIENT, pod=pod, spec={"completions": 2})
            release = [*database, app(), task]
            self.assertEqual(self.order(release, "upgrade"), ["a", "db", "app"])
            warnings = [f for f in self.findings(release) if f["severity"] == "warning"]
            self.assertEqual({f["id"] for f in warnings}, {"held-task", "late-need"})
            for found in warnings:
                config = pasted(None, found)
                result = self.rewrite(release, config=config)
                waves = [wave_of(result[f"{r['kind']}/db"]) for r in database]
                self.assertLessEqual(max(waves), wave_of(result["Job/a"]))
                self.assertLess(wave_of(result["Job/a"]), 0)
                self.assertEqual(self.hook2wave(release, config=config).stderr, "")

    def test_a_rule_may_put_the_database_first(self):
        config = rule({"name": "db"}, wave=-2000)
        self.assertEqual(
            self.order([*DATABASE, BACKUP], "upgrade", config=config), ["db", "backup"]
        )
        self.assertEqual(self.severities([*DATABASE, BACKUP], *ANY, config=config), [])

    def test_a_name_that_no_gate_can_take_is_changed_for_both_runs(self):
        release = [*DATABASE, job("a.b", PRE, container=CLIENT)]
        names = held(self.rewrite(release))
        self.assertEqual(sorted(names.values()), ["install", "upgrade"])
        self.assertNotIn(".", "".join(names))

    def test_a_hook_that_is_a_workload_keeps_its_weight_s_place(self):
        server = [thing("Service", "db", PRE, -5, spec=DATABASE[0]["spec"])]
        server.append(runner("StatefulSet", "db", PRE, -5))
        self.assertEqual(self.order([*server, app(), BACKUP], "upgrade"), ["db", "backup", "app"])
        self.assertEqual(self.severities([*server, app(), BACKUP], *ANY), [])
