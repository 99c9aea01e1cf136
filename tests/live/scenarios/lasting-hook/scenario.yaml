about: A hook ConfigMap survives a second sync, and self-heal restores it.
watch: [recreate ConfigMap/*]
steps:
  - sync: v1.yaml
    expect: Succeeded
  - sync: v1.yaml
    expect: Succeeded
    alone: recreate ConfigMap/settings, Succeeded
    helm: recreate ConfigMap/settings, Succeeded
  - kubectl: [delete, configmap/settings]
    show: [ConfigMap/settings]
    expect: recreate ConfigMap/settings, Succeeded, ConfigMap/settings is
    alone: Idle, ConfigMap/settings gone
    helm: Idle, ConfigMap/settings gone
