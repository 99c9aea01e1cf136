about: A pre-upgrade task needs an ordinary ServiceAccount, and a new workload never gets ready.
unready: [Deployment/worker]
steps:
  - sync: v1.yaml
    expect: Succeeded
  - sync: v2.yaml
    expect: run check, Succeeded Synced Progressing
