from finding_test import ReleaseTest
from releases import PRE, job, thing


class StreamUnchecked(ReleaseTest):
    EXAMPLE = "a hook Job and 2,000 other resources, under `--stream`"

    def test_stream_unchecked(self):
        for count, warns in ((1999, False), (2000, True)):
            release = [job("a", PRE), *(thing("Role", f"r{i}") for i in range(count))]
            self.assertEqual(
                "[stream-unchecked]" in self.hook2wave(release, "--stream").stderr, warns
            )
