about: Three hooks change in fields that cannot be updated.
limit: server-side-diff
proves: immutable-field
expected-failure: server-side diff fails on the change before any sync can recreate the objects
watch: [recreate *]
steps:
  - sync: v1.yaml
    expect: Succeeded
  - sync: v2.yaml
    expect: recreate ConfigMap/settings, recreate PriorityClass/demo-high, recreate StorageClass/demo-fast, Succeeded
    server-side: {instead: Error Unknown Healthy}
