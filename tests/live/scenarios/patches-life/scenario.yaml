about: An app with helmCharts and the Component lives as one through the wrapper, on a repo-server that has no hook2wave.
through: [patches, wrapper]
helm: false
steps:
  - sync: v1.yaml
    expect: run migrate, run warm, Succeeded
    alone: Hangs OutOfSync Missing
  - sync: v2.yaml
    expect: run migrate, run warm, Succeeded
    alone: Hangs OutOfSync Missing
  - kubectl: [delete, configmap/env-v2, --ignore-not-found]
    show: [ConfigMap/env-v2]
    expect: Succeeded, ConfigMap/env-v2 is
    alone: Hangs OutOfSync Missing, ConfigMap/env-v2 gone
  - terminate:
    alone: Hangs OutOfSync Missing # v2 has its turn
  - terminate:
    alone: Failed OutOfSync Missing
  - delete:
    show: [Secret/key]
    expect: Deleted, Secret/key gone
