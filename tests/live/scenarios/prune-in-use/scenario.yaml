about: A migration fails, so the old pods still need the old ConfigMap.
steps:
  - sync: v1.yaml
    expect: run migrate, Succeeded
  - sync: v2.yaml
    fails: [migrate]
    show: [ConfigMap/env-v1]
    expect: fail migrate, Failed OutOfSync Healthy, ConfigMap/env-v1 is
