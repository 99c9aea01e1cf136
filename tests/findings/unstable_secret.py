import base64

import yaml

from finding_test import Case, Cases, ReleaseTest
from releases import PRE, app, mounts, secret, service, thing, webhook


class UnstableSecret(Cases, ReleaseTest):
    CASES = [
        Case("warning", [secret("x", "pre-install")], [thing("Secret", "x", "pre-install")]),
        Case("note", [secret("x", PRE)], [secret("x")]),
    ]

    def test_a_second_render_makes_it_a_fact_and_shows_no_value(self):
        changed = {**secret("x", PRE), "stringData": {"password": "hunter3"}}
        (found,) = self.found([secret("x", PRE)], *self.second_render([changed]))
        (entry,) = yaml.safe_load(found["remedy"])["spec"]["ignoreDifferences"]
        self.assertEqual(found["severity"], "warning")
        self.assertEqual(entry["jsonPointers"], ["/data", "/stringData"])
        self.assertNotIn("hunter", str(found))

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
