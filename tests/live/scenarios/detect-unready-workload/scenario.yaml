about: With detect, a pre-upgrade task does not wait for a new workload that never gets ready.
args: [--operation, detect, --release, rel]
unready: [Deployment/worker]
steps:
  - sync: v1.yaml
    expect: Succeeded
  - sync: v2.yaml
    expect: run check, Succeeded Synced Progressing
