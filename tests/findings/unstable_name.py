from finding_test import ReleaseTest
from releases import app, job, secret


class UnstableName(ReleaseTest):
    EXAMPLE = "an ordinary Job named `migrate-2026-03-14-09-26`"

    RAISING = [app("a-1"), secret("x")]

    def test_both_names_are_reported(self):
        second = self.second_render([app("a-2"), secret("x")])
        self.assertEqual(self.severities(self.RAISING, *second), ["warning"] * 2)
        self.assertEqual(self.severities(self.RAISING, *self.second_render(self.RAISING)), [])

    def test_a_time_in_a_job_s_name(self):
        for name, severities in [
            ("a-2026-03-14-09-26", ["warning"]),
            ("a-20260314092600", ["warning"]),
            ("a-1773480360", ["warning"]),
            ("a-2026-03-14", ["note"]),
            ("a-2026-12-31", ["note"]),
            ("a-2026-01-01", ["note"]),
            ("a-2026-44-14", []),
            ("a-2026-00-14", []),
            ("a-2026-03-00", []),
            ("a-2026-03-32", []),
            ("a-1273480360", []),
            ("a-3773480360", []),
            ("a-17", []),
            ("a-1-2-3", []),
        ]:
            self.assertEqual(self.severities([job(name)]), severities, name)
