import yaml

from finding_test import DETECT, Case, Cases, ReleaseTest
from releases import (
    HOOK,
    POST,
    PRE,
    account,
    app,
    binding,
    held,
    job,
    mounts,
    rights,
    script,
    secret,
    thing,
    variable,
    volume,
    webhook,
)
from support import by_name, notes

FILLER = job("a", PRE, pod=account("a"), container=script("kubectl patch secret x -p $NEW"))


class PatchedField(Cases, ReleaseTest):
    CASES = [
        Case(
            "warning",
            [secret("x"), FILLER, *rights("a", "secrets")],
            [secret("x"), FILLER, *rights("a", "configmaps")],
        )
    ]

    def stays_a_hook(self, container, *others, pod=None, **more):
        task = job("a", PRE, container=container, pod={**account("a"), **(pod or {})})
        release = [secret("x", PRE), task, *rights("a", "secrets", PRE, **more), *others]
        return HOOK in notes(self.rewrite(release)["Secret/x"])

    def test_ways_to_write(self):
        for container in [
            script("kubectl get secret x -o yaml |\n  sed s/a/b/ |\n  kubectl apply -f -"),
            script('NAME=x\nkubectl patch secret "$NAME" -p "$P"'),
            {**script("kubectl patch secret/${NAME} -p $P"), **variable("NAME", "x")},
            script("curl -X PATCH https://kubernetes/api/v1/namespaces/demo/secrets/x"),
            {"image": "example.com/kubectl:1", "args": ["patch", "secret", "x"]},
            variable("OUTPUT", "x"),
        ]:
            self.assertTrue(self.stays_a_hook(container), container)

    def test_a_mounted_script(self):
        data = {"fill.sh": "kubectl patch secret x -p $P", "other.sh": "true"}
        mounted = {"volumes": [{"configMap": {"name": "bin"}}]}
        for name, expected in (("fill.sh", True), ("other.sh", False)):
            run = {"command": [f"/bin/{name}"]}
            self.assertEqual(
                self.stays_a_hook(run, thing("ConfigMap", "bin", data=data), pod=mounted), expected
            )

    def test_ways_to_only_read(self):
        self.assertFalse(self.stays_a_hook(script("kubectl get secret x\nkubectl patch secret y")))
        self.assertFalse(self.stays_a_hook({"args": ["x"]}, pod=mounts("x")))
        self.assertFalse(self.stays_a_hook({"args": ["x"]}, verbs=["get"]))
        self.assertFalse(self.stays_a_hook({"args": ["x"]}, resourceNames=["y"]))

    def test_an_install_task_does_not_refill_a_hook_at_an_upgrade(self):
        task = job("a", "pre-install", container={"args": ["x"]}, pod=account("a"))
        release = [secret("x", "pre-install"), task, *rights("a", "secrets", PRE)]
        self.assertNotIn(HOOK, notes(self.rewrite(release, "--operation", "upgrade")["Secret/x"]))

    def test_a_webhook_is_concerned_only_in_what_it_sets(self):
        task = job("a", POST, container={"args": ["--webhook-name=guard"]}, pod=account("a"))
        others = [task, binding("a", "a", "cluster-admin", role_kind="ClusterRole")]
        self.assertEqual(self.severities([webhook("app", ca="Cg=="), *others]), ["warning"])
        self.assertEqual(self.severities([webhook("app"), *others]), [])

    def test_a_held_job_must_fill_a_hook_at_install_and_at_upgrades(self):
        for events, stays in ((["pre-install"], False), (["pre-install", "pre-upgrade"], True)):
            jobs = [
                job(event, event, container=script("kubectl patch secret x"), pod=account("a"))
                for event in events
            ]
            output = self.hook2wave(
                [secret("x", PRE), *jobs, *rights("a", "secrets", PRE)], *DETECT
            ).stdout
            self.assertEqual(HOOK in notes(by_name(output)["Secret/x"]), stays)

    def test_by_default_a_hook_is_never_left_with_its_placeholder(self):
        for events, holds in (
            (["pre-install"], {}),
            (["pre-upgrade"], {"pre-upgrade": "upgrade"}),
            (["pre-install", "pre-upgrade"], {"pre-install": "install", "pre-upgrade": "upgrade"}),
        ):
            fill = {"container": script("kubectl patch secret x"), "pod": account("a")}
            jobs = [job(event, event, **fill) for event in events]
            result = self.rewrite([secret("x", PRE), *jobs, *rights("a", "secrets", PRE), app()])
            self.assertEqual((HOOK in notes(result["Secret/x"]), held(result)), (True, holds))

    def test_a_manifest_that_is_piped_to_apply(self):
        self.assertTrue(
            self.stays_a_hook(script("cat <<EOF | kubectl apply -f -\nmetadata:\n  name: x\nEOF\n"))
        )
        self.assertFalse(
            self.stays_a_hook(script("kubectl apply -f - <<'END'\nname: y\nEND\nname: x\n"))
        )

    def test_a_mounted_script_gets_the_container_s_variables(self):
        scripts = thing(
            "ConfigMap", "bin", data={"fill.sh": 'kubectl patch secret "$NAME" -p "$P"'}
        )
        self.assertTrue(
            self.stays_a_hook(variable("NAME", "x"), scripts, pod=volume(configMap={"name": "bin"}))
        )

    def test_to_label_or_to_delete_is_not_to_fill(self):
        for command in (
            "kubectl label secret x a=b",
            "kubectl delete secret x",
            """kubectl patch secret x -p '{"metadata": {"labels": {}}}'""",
        ):
            self.assertFalse(self.stays_a_hook(script(command)), command)
        self.assertTrue(
            self.stays_a_hook(script("kubectl delete secret x; kubectl create secret tls x"))
        )

    def test_a_right_alone_does_not_keep_a_generated_secret_a_hook(self):
        generated = secret("x", PRE) | {"stringData": {"k": "q7Rw2LxP9aTz4KmB8sVd"}}
        release = [
            generated,
            job("a", PRE, container=variable("A", "x"), pod=account("a")),
            *rights("a", "secrets", resourceNames=["x"]),
        ]
        self.assertNotIn(HOOK, notes(self.rewrite(release)["Secret/x"]))

    def test_only_what_the_job_applies_is_applied_on_the_server(self):
        for command, names in (
            ("kubectl create secret generic x | kubectl apply -f -", {"Secret/x"}),
            ("kubectl patch secret x", set()),
        ):
            release = [
                secret("x", PRE),
                job("a", PRE, container=script(command), pod=account("a")),
                *rights("a", "secrets"),
            ]
            self.assertEqual(self.having("ServerSideApply=true", release), names)

    def test_a_failure_policy_counts_if_the_job_changes_it(self):
        admin = binding("a", "a", "cluster-admin", role_kind="ClusterRole")
        for rendered, patched, severities in (
            ("Ignore", "Fail", ["warning"]),
            ("Ignore", "Ignore", []),
            ("Fail", "Fail", []),
        ):
            args = ["--webhook-name=guard", f"--patch-failure-policy={patched}"]
            task = job("a", POST, container={"args": args}, pod=account("a"))
            release = [webhook("app", failurePolicy=rendered), task, admin]
            self.assertEqual(self.severities(release), severities, (rendered, patched))

    def test_an_argument_s_lines_are_commands_only_after_a_shell_s_c(self):
        lines = "kubectl patch\nsecret x"
        for option, stays in (("-ec", False), ("-q", True), ("exec", True)):
            self.assertEqual(self.stays_a_hook({"args": [option, lines]}), stays, option)

    def test_to_name_an_object_is_not_to_write_it(self):
        apply = "cat <<EOF | kubectl apply -f -\n{}\nEOF\n".format
        for command, writes in (
            (apply("kind: Database\nmetadata:\n  name: y\nspec:\n  secret:\n    name: x"), False),
            (apply("kind: Database\nmetadata:\n  name: x"), False),
            (apply("kind: Secret\nmetadata:\n  labels:\n    name: x\n  name: y"), False),
            (apply("kind: Database\n---\nmetadata:\n  name: x\nkind: Secret"), True),
            (apply("kind: Secret\nmetadata: {name: x}"), True),
            ("kubectl patch deployment x -p $P", False),
            ('kubectl patch serviceaccount y -p \'{"secrets": [{"name": "x"}]}\'', False),
            ("kubectl create secret generic y --from-literal=k=$(kubectl get secret x)", False),
            ("kubectl create configmap x | kubectl apply -f -", False),
            ("kubectl -n x patch secret y", False),
            ("kubectl -n demo patch --type merge secrets/x", True),
            ('echo \'{"kind": "Database", "secret": "x"}\' | kubectl apply -f -', False),
            ('curl -X PATCH $API/namespaces/demo/databases/y -d \'{"secret": "x"}\'', False),
        ):
            self.assertEqual(self.stays_a_hook(script(command)), writes, command)

    def ignored(self, release):
        (found,) = self.found(release, "-n", "demo")
        (entry,) = yaml.safe_load(found["remedy"])["spec"]["ignoreDifferences"]
        return found, entry.get("jsonPointers") or entry["jqPathExpressions"]

    def test_the_fields_of_every_writer_are_ignored(self):
        admin = binding("a", "a", "cluster-admin", role_kind="ClusterRole")
        jobs = [
            job(name, hook, container={"args": args}, pod=account("a"))
            for name, hook, args in (
                ("create", PRE, ["--secret-name=guard"]),
                ("patch", POST, ["patch", "--webhook-name=guard", "--patch-failure-policy=Fail"]),
            )
        ]
        guard = webhook("app", ca="Cg==", failurePolicy="Ignore", name="w")
        found, paths = self.ignored([guard, *jobs, admin])
        self.assertIn("Job/patch", found["message"])
        named = '.webhooks[]? | select(.name == "w") | '
        self.assertEqual(paths, [named + ".clientConfig.caBundle", named + ".failurePolicy"])

    def test_only_the_written_keys_are_ignored(self):
        data = {"TOKEN": "todo", "blank": "", "level": "info"}
        for command, paths in (
            ("""kubectl patch cm x -p '{"data": {"TOKEN": "1"}}'""", ["/data/TOKEN"]),
            ("kubectl patch cm x -p $P", ["/data/blank"]),
        ):
            task = job("a", PRE, pod=account("a"), container=script(command))
            release = [thing("ConfigMap", "x", data=data), task, *rights("a", "configmaps")]
            self.assertEqual(self.ignored(release)[1], paths)
