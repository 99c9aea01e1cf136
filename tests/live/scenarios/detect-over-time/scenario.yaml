about: A later version adds tasks, is reverted, goes without detect and back, and is installed afresh.
args: [--operation, detect, --release, rel]
helm: false
steps:
  - sync: v1.yaml
    expect: Succeeded
  - sync: v2.yaml
    expect: run migrate, Succeeded
    alone: run mint, run migrate, Succeeded
  - sync: v1.yaml
    expect: Succeeded
  - sync: v1.yaml
    args: []
    expect: Succeeded
  - sync: v2.yaml
    args: [--operation, detect, --release, rel]
    expect: run migrate, Succeeded
    alone: run mint, run migrate, Succeeded
  - kubectl: [delete, configmap/rel-hook2wave-installed, --ignore-not-found]
    show: [ConfigMap/rel-hook2wave-installed]
    expect: Idle, ConfigMap/rel-hook2wave-installed gone
  - delete:
    expect: Deleted
  - sync: v2.yaml
    expect: run mint, Succeeded
    alone: run mint, run migrate, Succeeded
