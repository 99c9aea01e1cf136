from finding_test import AS_IS, Case, Cases, ReleaseTest
from releases import POST, job


def ttl(seconds):
    return [job("a", POST, spec={"ttlSecondsAfterFinished": seconds})]


class ShortTtl(Cases, ReleaseTest):
    CASES = [
        Case("note", ttl(59), ttl(60)),
        Case("warning", ttl(0), ttl(60), AS_IS),
    ]
