import shlex

import yaml

from checkout import Checkout, source
from finding_test import Case, Cases, ReleaseTest
from releases import WAVE, application, thing

FIRST, LATER = application("operator"), application("queues", notes={WAVE: "1"})


class ChildAppWaves(Cases, ReleaseTest, Checkout):
    CASES = [
        Case("warning", [FIRST, LATER], [FIRST, application("queues")], app={"project": "default"})
    ]

    def test_the_remedy_s_health_check_settles_it(self):
        self.chart([FIRST, LATER])
        root = application("root", source=source())
        (found,) = self.audit([root], status=2)["root"]["findings"]
        patch = yaml.safe_load(shlex.split(found["remedy"])[-1])
        rows = self.audit([root, thing("ConfigMap", "argocd-cm", **patch)], status=2)
        self.assertEqual(rows["root"]["findings"], [])
