about: A ConfigMap has moved ahead for a migration. That fails, so the old pods still need the old one.
proves: prune-order
helm: false
steps:
  - sync: v1.yaml
    expect: run migrate, Succeeded
    alone: Hangs OutOfSync Missing
  - sync: v2.yaml
    fails: [migrate]
    show: [ConfigMap/env-v1]
    expect: fail migrate, Failed OutOfSync Healthy, ConfigMap/env-v1 is
    alone: Hangs OutOfSync Missing, ConfigMap/env-v1 gone
