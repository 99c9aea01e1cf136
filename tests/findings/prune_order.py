from finding_test import Case, Cases, ReleaseTest
from releases import CLAIM, POST, PRE, app, job, secret, thing


class PruneOrder(Cases, ReleaseTest):
    CASES = [Case("note", [secret("x", PRE)], [secret("x", POST), job("a", PRE)])]

    def test_an_early_resource_protects_claims_and_an_early_task_everything(self):
        release = [secret("x", PRE), thing(CLAIM, "data"), app()]
        self.assertEqual(self.having("PruneLast=true", release), {"Secret/x", f"{CLAIM}/data"})
        self.assertIn("Deployment/app", self.having("PruneLast=true", [*release, job("a", PRE)]))

    def test_the_application_s_own_option_turns_it_off(self):
        config = {"pruneLast": "application"}
        self.assertEqual(self.having("PruneLast=true", [secret("x", PRE)], config=config), set())

    def test_many_resources_are_one_line_of_text(self):
        release = [secret("x", PRE), job("a", PRE), *(app(f"a{i}") for i in range(40))]
        for args in (["explain"], ["check"], ["explain", "-o", "markdown"]):
            self.assertEqual(self.hook2wave(release, *args).stdout.count("PruneLast"), 1, args)
