about: An upgrade of Argo CD loses the wrapper, so the same commit renders with its hooks again.
through: [wrapper]
application: {parameters: {hook2wave.enabled: "true"}}
helm: false
steps:
  - sync: v1.yaml
    expect: run backup, Succeeded
  - lose-wrapper:
    show: [Secret/key, PersistentVolumeClaim/backups]
    expect: "* Synced Healthy, Secret/key is, PersistentVolumeClaim/backups is"
    alone: Idle, Secret/key is, PersistentVolumeClaim/backups is
