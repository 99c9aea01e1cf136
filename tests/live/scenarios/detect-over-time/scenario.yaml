about: A later version adds tasks, is reverted, goes without detect and back, and is installed afresh.
args: [--operation, detect, --release, rel]
routes: []
steps:
  - sync: v1.yaml
    expect: Succeeded
  - sync: v2.yaml
    expect: run migrate, Succeeded
  - sync: v1.yaml
    expect: delete ConfigMap/mint-done-*, Succeeded
  - sync: v1.yaml
    args: []
    show: [status]
    expect: Succeeded, Synced, Healthy
  - sync: v2.yaml
    args: [--operation, detect, --release, rel]
    expect: run migrate, Succeeded
  - kubectl: [delete, configmap/rel-hook2wave-installed]
  - self-heal:
    expect: Succeeded
  - delete:
    expect: Succeeded
  - sync: v2.yaml
    expect: run mint, Succeeded
