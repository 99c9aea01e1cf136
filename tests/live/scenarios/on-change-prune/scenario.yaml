about: A version changes an on-change Job and drops a mounted claim.
proves: prune-order
config:
  rules:
    - {match: {kind: Job}, run: on-change}
helm: false
steps:
  - sync: v1.yaml
    expect: run migrate-*, Succeeded
    alone: run migrate, Succeeded
  - sync: v2.yaml
    expect: run migrate-*, delete PersistentVolumeClaim/cache, Succeeded
    alone: run migrate, delete PersistentVolumeClaim/cache, Succeeded
