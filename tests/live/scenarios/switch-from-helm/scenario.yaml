about: Argo CD takes over what Helm has installed, with a new version and no manual step. A retry is an upgrade too.
through: [folder, wrapper]
helm: false
steps:
  - helm-install: v1.yaml
    expect: run seed, Succeeded
  - sync: v2.yaml
    fails: [warm]
    retries: 1
    expect: run migrate, run seed, fail warm, run migrate, run warm, Succeeded
    alone: run migrate, run seed, fail warm, run migrate, run seed, run warm, Succeeded
  - sync: v2.yaml
    expect: run migrate, run warm, Succeeded
    alone: run migrate, run seed, run warm, Succeeded
