about: CloudNativePG's ObjectStore is a hook. Alone, each sync deletes it, and nothing shows that it is gone.
helm: false
kinds: [postgresql.cnpg.io/v1/Cluster, barmancloud.cnpg.io/v1/ObjectStore]
watch: [recreate ObjectStore/*]
steps:
  - sync: v1.yaml
    expect: Succeeded
  - sync: v1.yaml
    expect: Succeeded
    alone: recreate ObjectStore/orders-backups, Succeeded
  - kubectl: [delete, objectstore/orders-backups]
    show: [ObjectStore/orders-backups]
    expect: recreate ObjectStore/orders-backups, Succeeded, ObjectStore/orders-backups is
    alone: Idle, ObjectStore/orders-backups gone
