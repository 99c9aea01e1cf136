about: Three hooks change in fields that cannot be updated.
proves: immutable-field
application: {syncOptions: [ServerSideApply=true]}
watch: [recreate *]
steps:
  - sync: v1.yaml
    expect: Succeeded
  - sync: v2.yaml
    expect: recreate ConfigMap/settings, recreate PriorityClass/demo-high, recreate StorageClass/demo-fast, Succeeded
