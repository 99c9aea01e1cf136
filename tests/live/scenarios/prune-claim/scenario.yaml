about: A version drops a mounted claim and renames a hook ConfigMap.
proves: prune-order
steps:
  - sync: v1.yaml
    expect: Succeeded
  - sync: v2.yaml
    expect: delete PersistentVolumeClaim/cache, Succeeded
