"""Seeded releases with hooks of every kind."""

import random

from releases import (
    POST,
    PRE,
    SUCCEEDED,
    account,
    app,
    binding,
    init,
    job,
    mounts,
    secret,
    thing,
)
from support import dump

EVENTS = [PRE, PRE, POST, POST, "pre-install", "post-install", "pre-upgrade", "post-upgrade"]
EVENTS += ["post-install,pre-upgrade", f"{PRE},{POST}", "pre-install,post-delete"]
IDLE = ["pre-delete", "post-rollback", "test"]


class Generated:
    """A release, with what each pod needs and which Job is awaited."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.resources, self.needs = [], {}
        names = [f"n{i}" for i in range(self.random.randint(1, 3))]
        for name in names:
            self.passive(secret, name)
            self.passive(lambda *args: thing("ServiceAccount", *args), name)
            self.passive(lambda *args: thing("Role", *args), name)
            self.passive(lambda name, *hook: binding(name, name, name, *hook), name)
        tasks = [f"task{i}" for i in range(self.random.randint(1, 5))]
        for name in tasks:
            self.resources.append(job(name, *self.hook(EVENTS), pod=self.pod(f"Job/{name}", names)))
        self.awaited = self.random.choice([None, None, self.random.choice(tasks)])
        gate = init("job", self.awaited) if self.awaited else {}
        self.resources.append(app(pod={**self.pod("Deployment/app", names), **gate}))
        self.idle = [job(f"idle{i}", *self.hook(IDLE)) for i in range(self.random.randint(0, 2))]
        self.resources += self.idle

    def hook(self, events):
        weight = self.random.choice([None, -5, -1, 0, 1, 5, 5, 1500, -20000])
        return (
            self.random.choice(events),
            weight,
            self.random.choice([None, SUCCEEDED, "hook-failed"]),
        )

    def passive(self, make, name):
        for _ in range(self.random.choice([1, 1, 1, 2])):
            is_hook = self.random.random() < 0.6 or make(name) in self.resources
            self.resources.append(make(name, *self.hook(EVENTS)) if is_hook else make(name))

    def pod(self, user, names):
        mounted, identity = self.random.choice(names), self.random.choice(names)
        rights = ["Role", "RoleBinding"] if user.startswith("Job") else []
        self.needs[user] = [f"Secret/{mounted}"]
        self.needs[user] += [f"{kind}/{identity}" for kind in ["ServiceAccount", *rights]]
        return {**mounts(mounted), **account(identity)}

    def without_copies(self):
        return list({(r["kind"], r["metadata"]["name"]): r for r in self.resources}.values())

    def shuffled(self):
        self.random.shuffle(self.resources)
        return dump(self.resources)
