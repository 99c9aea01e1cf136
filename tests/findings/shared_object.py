from checkout import Checkout, source
from releases import PRE, app, application, crd, job, thing

HERE = {"name": "in-cluster", "namespace": "demo"}


class SharedObject(Checkout):
    EXAMPLE = "two Applications of one chart and one namespace, whose ConfigMap has a fixed name"

    def shared(self, release, other=HERE, name="green", **options):
        self.chart(release)
        apps = [
            application("blue", source=source(), destination=HERE),
            application(name, source=source(), destination=other, project="other"),
        ]
        rows = self.audit(apps, status=None, **options)
        return {
            name: f["message"].split(": ")[-1]
            for name, row in rows.items()
            for f in row["findings"]
            if f["id"] == "shared-object" and row["verdict"] == "harmful"
        }

    def test_each_app_names_the_other(self):
        by_server = {"server": "https://kubernetes.default.svc/", "namespace": "demo"}
        self.assertEqual(
            self.shared([app()], by_server),
            {"blue": "Deployment/app with green", "green": "Deployment/app with blue"},
        )

    def test_another_namespace_shares_only_what_has_none(self):
        found = self.shared([app(), thing("ClusterRole", "a")], HERE | {"namespace": "other"})
        self.assertEqual(found["blue"], "ClusterRole/a with green")

    def test_what_is_not_shared(self):
        self.assertEqual(self.shared([app()], HERE | {"name": "other"}), {})
        self.assertEqual(self.shared([app()], name="blue"), {})
        self.assertEqual(self.shared([crd(), job("a", PRE)]), {})
        for entry in ({}, {"match": {"kind": "Deployment"}}):
            ignoring = {"ignore": [{"finding": "shared-object", **entry}]}
            self.assertEqual(self.shared([app()], config=ignoring), {})
