"""examples/postgres through an app's life. What counts is what the database holds."""

import shutil
import time
from typing import NamedTuple

import yaml
from cluster import ContainerTest

from gitops import Chart
from routes import RELEASE, Helm
from support import PROGRAM, ROOT

CHART = ROOT / "examples/postgres"
DATABASE = ["exec", f"statefulset/{RELEASE}-db", "--"]
OPT_IN = {"hook2wave[required]": "true"}
DEADLINE = "Job was active longer than specified deadline"
OLD, NEW = "old schema", "new schema"


class Seen(NamedTuple):
    phase: str
    admins: int
    schema: str
    backups: list
    logs_in: bool


# A second sync and a revert are upgrades too, and the chart never drops a column.
AS_UNDER_HELM = {
    "install": Seen("Succeeded", 1, OLD, [], True),
    "upgrade": Seen("Succeeded", 1, NEW, [OLD], True),
    "second sync": Seen("Succeeded", 1, NEW, [OLD, NEW], True),
    "self-heal": Seen("Succeeded", 1, NEW, [OLD, NEW], True),
    "revert": Seen("Succeeded", 1, NEW, [OLD, NEW, NEW], True),
}


def schema_of(dump):
    return NEW if "email" in dump else OLD


def can_log_in(route):
    """As a new pod would, since a running one still has the password that it started with."""
    secret = ["get", f"secret/{RELEASE}-db", "--template={{base64decode .data.password}}"]
    query = f"PGPASSWORD={route.kubectl(*secret)}", "psql", "--command=SELECT 'logged in'"
    said = route.kubectl("exec", f"deployment/{RELEASE}", "--", "env", *query, allowed=(0, 1, 2))
    return "logged in" in said


def look(route, result):
    dump = route.kubectl(*DATABASE, "pg_dump", "--host=/var/run/postgresql")
    files = route.kubectl(*DATABASE, "find", "/backups", "-name", "*.sql").split()
    backups = [schema_of(route.kubectl(*DATABASE, "cat", file)) for file in sorted(files)]
    return Seen(result.phase, dump.count("\nadmin"), schema_of(dump), backups, can_log_in(route))


class UnderHelm(Helm):
    def deploy(self, version):
        options = ["--install", "--wait", "--set", f"appVersion={version}"]
        return self.helm("upgrade", RELEASE, CHART, *options)

    def heal(self):
        """Helm heals nothing, so its user applies the release's manifest again."""
        manifest = self.call("helm", "get", "manifest", RELEASE, "--namespace", self.namespace)
        self.kubectl("apply", "--server-side", "--field-manager=helm", "-f-", input=manifest)
        self.kubectl("rollout", "status", f"deployment/{RELEASE}")
        return self.last

    def helm(self, *args):
        self.last = super().helm(*args)
        return self.last


class UnderArgoCD(Chart):
    def __init__(self, *place, parameters=None):
        listed = [{"name": name, "value": value} for name, value in (parameters or {}).items()]
        super().__init__(*place, application={"helm": {"parameters": listed}})
        self.opts_in = bool(parameters)

    def write(self, path, text):
        shutil.copytree(CHART, self.repository / path, dirs_exist_ok=True)
        (self.repository / path / "version.yaml").write_text(text)
        self.given["helm"]["valueFiles"] = ["version.yaml"]
        if self.opts_in and not self.app.body:
            self.keep_the_password(path)

    def keep_the_password(self, path):
        """By the example's command. The sources are made anew for each commit."""
        self.manifest["spec"]["source"] = self.source(path)
        (self.folder / "app.yaml").write_text(yaml.safe_dump(self.manifest))
        edited = self.call(PROGRAM, "application", "--app", "app.yaml", "--repo", self.repository)
        self.manifest = yaml.safe_load(edited)
        self.given["helm"] = self.manifest["spec"]["source"]["helm"]

    def deploy(self, version):
        return self.sync([f"appVersion: {version}"])

    def heal(self):
        self.app.refresh("hard")
        return self.rest()


def lose_the_app(route):
    route.kubectl("delete", f"deployment/{RELEASE}", "--cascade=foreground")
    return route.heal()


STEPS = {
    "install": lambda route: route.deploy(1),
    "upgrade": lambda route: route.deploy(2),
    "second sync": lambda route: route.deploy(2),
    "self-heal": lose_the_app,
    "revert": lambda route: route.deploy(1),
}


def live(route, steps):
    """Ends at a sync that hangs, for then there is no database to look at."""
    life = {}
    for name, step in steps.items():
        route.begin_step()
        result = step(route)
        if result.phase == "Hangs":
            return life | {name: f"Hangs: {result.message}"}
        life[name] = look(route, result)
    return life


def helm_installs(route):
    return UnderHelm(route.cluster, route.namespace, route.scope).deploy(1)


def lose_the_registry(route):
    """An upgrade whose gates have no image, and then the cure that the docs end with."""

    def upgrade(config):
        parameter = {"name": "hook2wave.inlineConfig", "value": config}
        others = [p for p in route.given["helm"]["parameters"] if p["name"] != parameter["name"]]
        route.given["helm"]["parameters"] = [*others, parameter]
        route.begin_step()
        route.deploy(2)
        route.app.wait_for(lambda: not route.app.is_operating())
        return route.rest()

    route.begin_step()
    route.deploy(1)
    start = time.monotonic()
    result = upgrade("gateImage: registry.invalid/kubectl:1")
    seconds, failed = time.monotonic() - start, look(route, result)
    return result.message, seconds, failed, look(route, upgrade("operation: any"))


class Postgres(ContainerTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()

        def start(kind, steps=STEPS, **options):
            route = cls.open_route(kind, **options)
            return route, cls.pool.submit(live, route, steps)

        _, cls.helm = start(UnderHelm)
        _, cls.alone = start(UnderArgoCD)
        _, cls.taken_over = start(UnderArgoCD, STEPS | {"install": helm_installs})
        cls.gated, cls.default = start(UnderArgoCD, parameters=OPT_IN)
        cls.unpullable = cls.pool.submit(
            lose_the_registry, cls.open_route(UnderArgoCD, parameters=OPT_IN)
        )

    def test_under_helm(self):
        self.assertEqual(self.helm.result(), AS_UNDER_HELM)

    def test_through_hook2wave(self):
        self.assertEqual(self.default.result(), AS_UNDER_HELM)

    def test_an_image_that_cannot_be_pulled_fails_the_sync_before_it_changes_anything(self):
        message, seconds, failed, cured = self.unpullable.result()
        self.assertRegex(message, f"{RELEASE}-hook2wave-probe-.*{DEADLINE}")
        self.assertIn(DEADLINE, (ROOT / "docs/troubleshooting.md").read_text())
        self.assertLess(seconds, 300)
        self.assertEqual(failed, AS_UNDER_HELM["install"]._replace(phase="Failed"))
        self.assertEqual((cured.phase, cured.schema), ("Succeeded", NEW))

    def test_each_gate_patches_its_job_as_its_own_account(self):
        self.default.result()
        namespace = self.gated.namespace
        for job in ("seed", "backup"):
            gates = self.cluster.patchers(namespace, f"{RELEASE}-{job}") - {"admin"}
            self.assertEqual(
                {user.rpartition("-")[0] for user in gates},
                {f"system:serviceaccount:{namespace}:{RELEASE}-hook2wave-gate"},
            )

    def test_under_argo_cd_alone_the_first_sync_waits_for_a_backup_of_nothing(self):
        (said,) = self.alone.result().values()
        self.assertRegex(said, f"^Hangs: .*{RELEASE}-backup")

    def test_argo_cd_alone_loses_the_password_of_what_helm_has_installed(self):
        life = self.taken_over.result()
        self.assertEqual(life.pop("install"), AS_UNDER_HELM["install"])
        self.assertEqual(len(life), 4)
        for seen in life.values():
            # The first backup has the lowest weight, so it still gets the old password.
            self.assertEqual(seen[1:], (1, OLD, [OLD], False))
            self.assertNotEqual(seen.phase, "Succeeded")
