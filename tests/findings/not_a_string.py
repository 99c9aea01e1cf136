from finding_test import AS_IS, Case, Cases, ReleaseTest
from releases import app


class NotAString(Cases, ReleaseTest):
    CASES = [Case("warning", [app(notes={"k": 1})], [app(notes={"k": "1"})], AS_IS)]
