about: An on-change Job fails once. A retry should run it again.
expected-failure: a failed Job of the same name is not run again
limit: immutable-job
config:
  rules:
    - {match: {kind: Job}, run: on-change}
helm: false
steps:
  - sync: v1.yaml
    expect: run migrate-*, Succeeded
    alone: run migrate, Succeeded
  - sync: v2.yaml
    fails: [migrate-*]
    retries: 1
    prune: false
    expect: fail migrate-*, run migrate-*, Succeeded OutOfSync Healthy
    instead: fail migrate-*, Failed OutOfSync Degraded
    alone: run migrate, Succeeded
  - sync: v3.yaml
    prune: false
    expect: run migrate-*, Succeeded OutOfSync Healthy
    instead: run migrate-*, Succeeded OutOfSync Degraded
    alone: run migrate, Succeeded
