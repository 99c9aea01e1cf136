from finding_test import Case, Cases, ReleaseTest
from releases import job


class DeleteHook(Cases, ReleaseTest):
    CASES = [Case("note", [job("a", "pre-delete")], [job("a", "pre-rollback")])]
