about: An upgrade of Argo CD loses the wrapper, so the same commit renders with its hooks again.
expected-failure: self-heal prunes the hooks that had become tracked resources
through: [wrapper]
helm: false
steps:
  - sync: v1.yaml
    expect: run backup, Succeeded
  - lose-wrapper:
    show: [Secret/key, PersistentVolumeClaim/backups]
    expect: "* Synced Healthy, Secret/key is, PersistentVolumeClaim/backups is"
    instead: delete PersistentVolumeClaim/backups, delete Secret/key, Succeeded, Secret/key gone, PersistentVolumeClaim/backups gone
    alone: Idle, Secret/key is, PersistentVolumeClaim/backups is
