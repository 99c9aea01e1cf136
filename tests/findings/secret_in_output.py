from finding_test import ReleaseTest
from releases import secret, thing


class SecretInOutput(ReleaseTest):
    EXAMPLE = "any Secret with `data`, under `--output-dir`"

    def test_secret_in_output(self):
        for release, warns in (([secret("x")], True), ([thing("SealedSecret", "x")], False)):
            done = self.hook2wave(release, "--output-dir", "out")
            self.assertEqual("[secret-in-output]" in done.stderr, warns)
