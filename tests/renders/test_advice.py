"""The advice of `audit`, followed for each render in $RENDERS."""

import os
import re
from pathlib import Path

from advice import SOURCES, Advice


class Renders(Advice):
    def test_a_second_audit_says_fine(self):
        """Each render is one type of source, or with MATRIX=all each."""
        paths, sorts = sorted(Path(os.environ["RENDERS"]).glob("*.yaml")), list(SOURCES)
        self.assertTrue(paths)
        for number, path in enumerate(paths):
            # As a chart would render them if it were told what the cluster serves.
            text = re.sub(r"(apiVersion: (batch|policy)/v1)beta1", r"\1", path.read_text())
            for sort in sorts if os.environ.get("MATRIX") == "all" else [sorts[number % 3]]:
                with self.subTest(path.name, sort=sort):
                    self.deploy(sort, text)
                    before, after = self.follow()
                    left = [f["message"] for f in after["findings"] if f["consequence"]]
                    self.assertEqual(
                        after["verdict"], "fine", (before["advice"], after["error"], left)
                    )
                    self.assert_keeps_the_order_of_upgrades(text)
