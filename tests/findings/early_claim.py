from finding_test import AS_IS, Case, Cases, ReleaseTest
from releases import CLAIM, POST, PRE, app, claims, job, thing


class EarlyClaim(Cases, ReleaseTest):
    CASES = [
        Case(
            "warning",
            [thing(CLAIM, "x", PRE), app(pod=claims("x"))],
            [thing(CLAIM, "x", PRE), job("a", PRE, pod=claims("x"))],
            AS_IS,
        )
    ]

    def test_a_claim_joins_its_first_consumer(self):
        claim = "PersistentVolumeClaim"
        users = [job("a", POST, 1, pod=claims("x")), job("b", POST, 2, pod=claims("x"))]
        self.expect(
            [thing(claim, "x", PRE), thing(claim, "y", PRE), *users],
            {f"{claim}/x": 1001, f"{claim}/y": 0},
        )
        self.expect([thing(claim, "x"), *users], {f"{claim}/x": 1001})

    def test_it_is_placed_before_its_own_dependencies_are(self):
        release = [
            thing(CLAIM, "x", PRE, spec={"storageClassName": "fast"}),
            thing("StorageClass", "fast"),
            app(pod=claims("x")),
        ]
        self.expect(release, {"StorageClass/fast": None})
