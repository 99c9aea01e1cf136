"""Each step that `audit` advises makes a second audit say `fine`, for each type of source."""

from advice import SOURCES, Advice
from releases import HOOK, PRE, app, job, mounts, script, secret, service, thing
from support import dump

ROUTES = {"chart": "rewrite", "kustomization": "patches", "directory": "commit"}
DATABASE = [service("db", 5432), app("db", container={"image": "postgres"})]
EARLY = job("migrate", notes={HOOK: "PreSync"}, container=script("psql -h db"), pod=mounts("x"))
RELEASES = [
    ("{}", [secret("x"), job("migrate", PRE, pod=mounts("x"))]),
    ("{}", [secret("x"), service("app"), job("migrate", "pre-upgrade", pod=mounts("x"))]),
    ("{}", [job("migrate-1")]),
    ("application", [thing("ConfigMap", "a", meta={"labels": {"a": None}})]),
    ("{}+manual", [secret("x"), *DATABASE, EARLY]),
]


class EachSource(Advice):
    def test_each_step(self):
        for sort in SOURCES:
            for advice, release in RELEASES:
                # Kustomize itself makes an empty string of a null label.
                if (sort, advice) == ("kustomization", "application"):
                    continue
                with self.subTest(sort, release=release):
                    text = dump([app(), *release])
                    self.deploy(sort, text)
                    before, after = self.follow()
                    self.assertEqual(before["advice"], advice.format(ROUTES[sort]))
                    self.assertEqual(after["verdict"], "fine", after)
                    self.assert_keeps_the_order_of_upgrades(text, databases=["db"])
