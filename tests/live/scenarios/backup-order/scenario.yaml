about: A Job for both events backs up the release's own database. An upgrade runs it on the old one.
proves: upgrade-order
through: [folder, wrapper, plugin, patches]
watch: [start shop-postgresql]
steps:
  - sync: v1.yaml
    expect: start shop-postgresql, run backup, Succeeded
    helm: run backup, Succeeded or run backup, start shop-postgresql, Succeeded
    alone: run backup, start shop-postgresql, Succeeded
  - sync: v2.yaml
    expect: run backup-upgrade, start shop-postgresql, Succeeded
    helm: run backup, Succeeded or run backup, start shop-postgresql, Succeeded
    alone: run backup, start shop-postgresql, Succeeded
