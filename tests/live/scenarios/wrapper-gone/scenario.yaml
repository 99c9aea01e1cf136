about: An upgrade of Argo CD loses the wrapper, so the same commit renders with its hooks again.
through: [wrapper]
modes: [client-side, server-side]
application: {parameters: {hook2wave.enabled: "true"}}
helm: false
steps:
  - sync: v1.yaml
    expect: run backup, Succeeded
  - lose-wrapper:
    show: [Secret/key, PersistentVolumeClaim/backups, ConfigMap/settings]
    expect: "* Synced Healthy, Secret/key is, PersistentVolumeClaim/backups is, ConfigMap/settings is"
    alone: Idle, Secret/key is, PersistentVolumeClaim/backups is, ConfigMap/settings is
