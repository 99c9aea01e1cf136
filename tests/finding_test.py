"""What the files of tests/findings share. Each has a class of its finding's name, with CASES."""

from dataclasses import dataclass, field, replace

import yaml

from releases import OPTIONS, application, rule, wave_of
from support import Test, dump, notes

AS_IS, PULUMI = ["--as-is"], ["--engine", "pulumi", "-n", "demo"]
DETECT = ["--operation", "detect", "--release", "shop"]
ANY = ["--operation", "any"]
BY_THE_REWRITE = "pass the render through hook2wave, which mends this"


@dataclass
class Case:
    """A release that raises the finding, and one close to it that does not."""

    severity: str
    raising: list
    near_miss: list
    args: list = field(default_factory=list)
    config: dict | None = None
    app: dict | None = None

    def arguments(self, folder):
        if not self.app:
            return self.args
        (folder / "app.yaml").write_text(dump([application(**self.app)]))
        return [*self.args, "--app", "app.yaml"]


def pasted(config, found):
    merged = dict(config or {})
    for key, value in yaml.safe_load(found["remedy"]).items():
        merged[key] = merged.get(key, []) + value if isinstance(value, list) else value
    return merged


def about(found):
    return found["id"], found["kind"], found["name"]


class ReleaseTest(Test):
    def expect(self, release, waves, *args, **options):
        """Checks the named waves, with the documents in both orders."""
        for ordered in (release, release[::-1]):
            result = self.rewrite(ordered, *args, **options)
            self.assertEqual({name: wave_of(result[name]) for name in waves}, waves)
        return result

    def waves(self, release, *names):
        result = self.rewrite(release, "-n", "demo")
        return [wave_of(result[name]) or 0 for name in names]

    def having(self, option, release, *args, **options):
        """The names of the resources that the rewrite leaves with this sync option."""
        result = self.rewrite(release, *args, **options)
        return {
            name for name, r in result.items() if option in notes(r).get(OPTIONS, "").split(",")
        }

    def found(self, release, *args, **options):
        return [f for f in self.findings(release, *args, **options) if f["id"] == self.finding]

    def severities(self, release, *args, **options):
        return [f["severity"] for f in self.found(release, "-n", "demo", *args, **options)]

    def second_render(self, release):
        return "--second-render", self.write("second.yaml", dump(release))

    def app(self, **fields):
        return "--app", self.write("app.yaml", dump([application(**fields)]))

    @property
    def finding(self):
        return type(self).__module__.replace("_", "-")


class Cases:
    """Mixed into a ReleaseTest: each case is raised, is missed, and has its remedy pasted back."""

    CASES: list[Case]
    # The remedy for Argo CD alone is to let hook2wave make its correction.
    REMEDY_IS_THE_CORRECTION = False

    def test_cases(self):
        self.assertTrue(self.CASES)
        for number, given in enumerate(self.CASES, 1):
            with self.subTest(case=number):
                case = replace(given, args=given.arguments(self.folder))
                found = self.found(case.raising, *case.args, config=case.config)
                self.assertEqual({f["severity"] for f in found}, {case.severity})
                self.assertFalse(any(f["consequence"] for f in found if f["severity"] == "note"))
                self.assertNotIn("hunter2", str(found))
                self.assertEqual(self.found(case.near_miss, *case.args, config=case.config), [])
                self.paste(case, found[0])

    def paste(self, case, found):
        """The live suite pastes commands, and test_application.py what is for the Application."""
        if found["help"] == BY_THE_REWRITE:
            self.take_the_rewrite(case)
        if not found["remedy"] or not found["remedy"].startswith(("rules:", "ignore:", "prune")):
            return
        if case.args == AS_IS:
            self.paste_for_argo_cd_alone(case, found)
        elif found["corrected"]:
            self.paste_to_turn_off(case, found)
        else:
            self.paste_to_settle(case, found)
        if case.args != AS_IS and found["severity"] == "warning" and "accept this" in found["help"]:
            self.paste_to_accept(case, found)

    def remains(self, release, args, config):
        return any(not f["corrected"] for f in self.found(release, *args, config=config))

    def take_the_rewrite(self, case):
        """With a rule that stands in the rewrite's way, the remedy is one to paste again."""
        output = self.hook2wave(case.raising, config=case.config).stdout
        self.assertFalse(self.remains(output, AS_IS, None))
        for found in self.found(case.raising, *AS_IS, config=rule({}, hooks="keep"))[:1]:
            if found["remedy"] and found["remedy"].startswith("rules:"):
                self.paste_for_argo_cd_alone(case, found)

    def paste_to_settle(self, case, found):
        args, config = case.args, case.config
        # A flag comes after every rule, so it is given as the rule that it stands for.
        if "--strip" in args:
            args, config = args[:-2], rule({"kind": args[-1]}, hooks="strip")
        self.assertTrue(self.remains(case.raising, args, config))
        self.assertFalse(self.remains(case.raising, args, pasted(config, found)))

    def paste_for_argo_cd_alone(self, case, found):
        """A rewrite would mend these by itself, so that is turned off, and its output judged."""
        config = rule({}, hooks="keep", protectBackups=False)
        if not self.REMEDY_IS_THE_CORRECTION:
            config["ignore"] = [{"finding": self.finding}]
        for used, remains in ((config, True), (pasted(config, found), False)):
            output = self.hook2wave(case.raising, config=used).stdout
            self.assertEqual(self.remains(output, AS_IS, None), remains)

    def paste_to_turn_off(self, case, found):
        after = pasted(case.config, found)
        left = self.findings(case.raising, *case.args, config=after)
        self.assertNotIn(about(found), map(about, left))
        if "keepCorrection" not in found["remedy"]:
            self.assertNotEqual(
                self.hook2wave(case.raising, *case.args, "--release=a", config=after).stdout,
                self.hook2wave(case.raising, *case.args, "--release=a", config=case.config).stdout,
            )

    def paste_to_accept(self, case, found):
        accepting = {**(case.config or {}), **yaml.safe_load(found["remedy"])}
        self.assertEqual(
            self.rewrite(case.raising, *case.args, config=accepting),
            self.rewrite(case.raising, *case.args, config=case.config),
        )
        self.assertEqual(self.found(case.raising, *case.args, config=accepting), [])
