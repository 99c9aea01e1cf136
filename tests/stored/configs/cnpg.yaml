# As a hook, the ObjectStore is deleted on every sync, and WAL archiving fails
# until it is back. As an ordinary resource just before the Cluster, it stays.
rules:
  - match: {kind: ObjectStore}
    hooks: convert
    wave: -1
  - match: {group: postgresql.cnpg.io, kind: Cluster}
    annotations:
      argocd.argoproj.io/sync-options: Prune=false
