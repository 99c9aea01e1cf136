from finding_test import DETECT, Case, Cases, ReleaseTest
from releases import HOOK, job
from support import load

PAUSED = {HOOK: "Sync", "hook2wave/held-for": "install"}
GATE = job(
    "gate",
    notes={HOOK: "Sync", "hook2wave/role": "gate"},
    container={"args": ["patch", "job", "seed"]},
)


class OrphanedGate(Cases, ReleaseTest):
    CASES = [
        Case("warning", [GATE, job("p-seed", notes=PAUSED)], [GATE, job("seed", notes=PAUSED)])
    ]

    def test_a_prefix_after_detect(self):
        output = load(self.hook2wave([job("seed", "pre-install")], *DETECT).stdout)
        self.assertEqual(self.found(output, "--as-is"), [])
        for resource in output:
            resource["metadata"]["name"] = "p-" + resource["metadata"]["name"]
        self.assertEqual(self.severities(output, "--as-is"), ["warning"])

    def test_a_job_of_that_name_counts_only_if_it_is_paused_and_applied(self):
        for notes in ({HOOK: "Sync"}, PAUSED | {HOOK: "Skip"}):
            self.assertEqual(self.severities([GATE, job("seed", notes=notes)]), ["warning"])
