import base64

import yaml

from finding_test import Case, Cases, ReleaseTest
from releases import PRE, app, mounts, secret, service, thing, webhook


class UnstableSecret(Cases, ReleaseTest):
    CASES = [
        Case("warning", [secret("x", "pre-install")], [thing("Secret", "x", "pre-install")]),
        Case("note", [secret("x", PRE)], [secret("x")]),
    ]

    def differing(self, first, second, *hook, field="stringData", args=()):
        def release(values):
            if field == "data":
                values = {k: base64.b64encode(v.encode()).decode() for k, v in values.items()}
            return [thing("Secret", "x", *hook, **{field: values})]

        return self.found(release(first), *self.second_render(release(second)), *args)

    def test_a_second_render_names_only_the_keys_that_differ_and_shows_no_value(self):
        for field, pointers in (
            ("data", ["/data/k"]),
            ("stringData", ["/data/k", "/stringData/k"]),
        ):
            (found,) = self.differing(
                {"k": "hunter2", "level": "info"}, {"k": "hunter3", "level": "info"}, field=field
            )
            (entry,) = yaml.safe_load(found["remedy"])["spec"]["ignoreDifferences"]
            self.assertEqual((found["severity"], entry["jsonPointers"]), ("warning", pointers))
            self.assertEqual("jqPathExpressions" in entry, field == "stringData")
            self.assertNotIn("hunter", str(found))

    def test_a_value_with_settings_in_it_is_left_alone(self):
        for form in ("postgres://app:{}@db/shop", "level=info\nkey={}\n", '{{"token": "{}"}}'):
            for field in ("data", "stringData"):
                first, second = ({"k": form.format(key)} for key in ("q7Rw2LxP9a", "Tz4KmB8sVd"))
                (found,) = self.differing(first, second, field=field)
                self.assertIsNone(found["remedy"])
                self.assertIn("mixes a random part with settings", found["help"])

    def test_a_hook_that_differs_is_an_error_unless_the_application_keeps_its_keys(self):
        def keeping(*pointers, respects="true"):
            return self.app(
                ignoreDifferences=[{"kind": "Secret", "jsonPointers": list(pointers)}],
                syncPolicy={"syncOptions": [f"RespectIgnoreDifferences={respects}"]},
            )

        def severities(*args):
            found = self.differing({"k": "a"}, {"k": "b"}, PRE, args=args)
            return [f["severity"] for f in found]

        self.assertEqual(severities(), ["error"])
        self.assertEqual(severities(*keeping("/data/k")), ["error"])
        self.assertEqual(severities(*keeping("/data", "/stringData", respects="false")), ["error"])
        self.assertEqual(severities(*keeping("/data/k", "/stringData/k")), [])

    def test_one_render_picks_the_keys_that_look_generated(self):
        values = {"k": "q7Rw2LxP9aTz4KmB8sVd", "url": "db://a:q7Rw2LxP9aTz@host", "level": "info"}
        (found,) = self.found([thing("Secret", "x", PRE, stringData=values)])
        (entry,) = yaml.safe_load(found["remedy"])["spec"]["ignoreDifferences"]
        self.assertEqual(entry["jsonPointers"], ["/data/k", "/stringData/k"])

    def test_equal_renders_withdraw_the_guess(self):
        release = [secret("x", "pre-install"), app()]
        self.assertEqual(self.found(release, *self.second_render(release)), [])

    def test_data_counts_in_either_field(self):
        for data, severities in (({"k": "dg=="}, ["warning"]), ({}, [])):
            self.assertEqual(
                self.severities([thing("Secret", "x", "pre-install", data=data)]), severities
            )

    def test_a_certificate_and_its_ca_bundle_are_ignored_together(self):
        ca, leaf = (
            base64.b64encode(f"-----BEGIN CERTIFICATE-----\n{n}".encode()).decode() for n in "ab"
        )
        for certificate, server, kinds in [
            (ca, app(), 2),
            (leaf, app(pod=mounts("x")), 2),
            (leaf, app(), 1),
        ]:
            release = [
                thing("Secret", "x", PRE, data={"tls.crt": certificate}),
                webhook("app", ca=ca),
                service("app"),
                server,
            ]
            (found,) = self.found(release)
            self.assertEqual(
                len(yaml.safe_load(found["remedy"])["spec"]["ignoreDifferences"]), kinds
            )

    def test_ignoring_it_helps_only_if_syncs_respect_that(self):
        release = [thing("Secret", "x", "pre-install", data={"k": "dg=="})]
        ignored = [{"kind": "Secret", "jsonPointers": ["/data"]}]
        for options, severities in (([], ["warning"]), (["RespectIgnoreDifferences=true"], [])):
            own = self.app(ignoreDifferences=ignored, syncPolicy={"syncOptions": options})
            self.assertEqual(self.severities(release, *own), severities)
