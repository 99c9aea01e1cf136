"""Generated pairs of versions of one release, which a real cluster accepts."""

import copy
import random

from releases import POST, PRE, SUCCEEDED, account, claims, job, runner, thing

TASK_EVENTS = [PRE, PRE, POST, "pre-install", "post-install", "pre-upgrade", "post-upgrade"]
TASK_EVENTS += [
    "post-install,pre-upgrade",
    f"{PRE},{POST}",
    "post-install,pre-delete",
    "post-delete",
]
KEEP = {"helm.sh/resource-policy": "keep"}


def workload(name, pod):
    return runner("Deployment", name, pod=pod, spec={"selector": {"matchLabels": {"app": name}}})


def task(name, events, weight=None, policy=None, pod=None):
    return job(name, events, weight, policy, pod={"restartPolicy": "Never", **(pod or {})})


def reads(name):
    return {
        "containers": [
            {"name": "main", "image": "app:1", "envFrom": [{"configMapRef": {"name": name}}]}
        ]
    }


class Life:
    """`versions` are two lists of resources. The second drops, renames and changes some."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        choose, chance = self.random.choice, lambda share: self.random.random() < share
        self.settings = choose([PRE, PRE, f"{PRE},post-delete", None])
        self.is_immutable, self.is_renamed = self.settings and chance(0.3), chance(0.6)
        self.account = choose([(PRE, -9), (PRE, -9, SUCCEEDED), (f"{PRE},post-delete", -9), ()])
        weights = self.random.choices([-5, -2, 0, 0, 3, 7], k=self.random.randint(1, 3))
        self.tasks = [
            (
                f"task{i}",
                choose(TASK_EVENTS),
                weight,
                choose([None, SUCCEEDED]),
                chance(0.5),
                chance(0.5),
            )
            for i, weight in enumerate(weights)
        ]
        self.has_claim, self.has_database = chance(0.6), chance(0.6)
        self.kept = choose([None, (), (PRE,)])
        self.dropped = {name for name in ("cache", "db", "key") if chance(0.6)}
        self.versions = [copy.deepcopy(self.version(number)) for number in (1, 2)]

    def version(self, number):
        def has(name):
            return number == 1 or name not in self.dropped

        settings = f"settings-v{number}" if self.is_renamed else "settings"
        fixed = {"immutable": True} if self.is_immutable else {}
        hook = (self.settings, -8) if self.settings else ()
        resources = [thing("ConfigMap", settings, *hook, data={"k": str(number)}, **fixed)]
        resources.append(thing("ServiceAccount", "ops", *self.account))
        for *hook, has_account, has_settings in self.tasks:
            pod = {
                **(account("ops") if has_account else {}),
                **(reads(settings) if has_settings else {}),
            }
            resources.append(task(*hook, pod=pod))
        pod = reads(settings)
        if self.has_claim and has("cache"):
            storage = {
                "accessModes": ["ReadWriteOnce"],
                "resources": {"requests": {"storage": "1Gi"}},
            }
            resources.append(thing("PersistentVolumeClaim", "cache", spec=storage))
            pod |= claims("cache")
        resources.append(workload("web", pod))
        if self.has_database and has("db"):
            resources.append(workload("db", {}))
        if self.kept is not None and has("key"):
            resources.append(thing("Secret", "key", *self.kept, notes=KEEP, stringData={"k": "v"}))
        return resources
