about: The app asks for the wrapper by a name that Helm refuses, and the wrapper is lost.
through: [wrapper]
helm: false
steps:
  - sync: v1.yaml
    expect: run backup, Succeeded
  - lose-wrapper:
    show: [Secret/key, PersistentVolumeClaim/backups]
    says: {wrapper: error parsing index}
    expect: Idle Unknown Healthy, Secret/key is, PersistentVolumeClaim/backups is
    alone: Idle, Secret/key is, PersistentVolumeClaim/backups is
