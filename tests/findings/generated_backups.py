from finding_test import AS_IS, Case, Cases, ReleaseTest
from releases import thing


def schedule(**labels):
    return [thing("Schedule", "a", spec={"template": {"metadata": {"labels": labels}}})]


class GeneratedBackups(Cases, ReleaseTest):
    CASES = [Case("warning", schedule(), schedule(team="a"), AS_IS)]
    REMEDY_IS_THE_CORRECTION = True
