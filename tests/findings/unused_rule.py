from finding_test import Case, Cases, ReleaseTest
from releases import PRE, app, custom, job, rule, secret


class UnusedRule(Cases, ReleaseTest):
    CASES = [Case("warning", [app()], [app(), secret("x")], ["--strip", "Secret"])]

    def test_a_rule_for_backups_is_told_who_makes_them_and_whether_they_are_safe(self):
        schedule = custom("velero.io/v1", "Schedule", "nightly")
        location = custom("velero.io/v1", "BackupStorageLocation", "default")
        database = custom("database.arangodb.com/v1", "ArangoDeployment", "graph")
        unprotected = rule({"kind": "Schedule"}, protectBackups=False)
        for release, kind, config, said in (
            ([location, schedule], "Backup", None, "Schedule/nightly are protected .* already"),
            ([location], "backup", None, "any Schedule that hook2wave rewrites are protected"),
            ([database], "ArangoBackup", None, "ArangoDeployment/graph are protected .* already"),
            ([schedule], "Backup", unprotected, "Schedule/nightly are not protected"),
            ([database], "Backup", None, "matches no resource, so it does nothing"),
        ):
            (found,) = self.found(release, "--annotate", f"{kind}:a=b", config=config)
            self.assertRegex(found["message"], said)

    def test_an_empty_input_hides_it(self):
        self.assertEqual(self.found([], "--strip", "Secret"), [])

    def test_an_order_that_lacks_its_other_side_names_its_key(self):
        for key in ("before", "after"):
            (found,) = self.found([app()], config=rule({}, **{key: {"kind": "Job"}}))
            self.assertIn(f'"{key}" matches nothing', found["message"])

    def test_watch_needs_run_on_change(self):
        for keys, severities in (({}, ["warning"]), ({"run": "on-change"}, [])):
            config = rule({"kind": "Job"}, watch="needs", **keys)
            self.assertEqual(self.severities([job("a", PRE)], config=config), severities)
