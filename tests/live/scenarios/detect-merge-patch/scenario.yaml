about: Kustomize gives every Job a strategic-merge patch, the gates too.
args: [--operation, detect, --release, rel]
modes: [client-side, server-side]
through: [patches]
helm: false
application:
  kustomization:
    patches:
      - target: {kind: Job}
        patch: '{apiVersion: batch/v1, kind: Job, metadata: {name: any}, spec: {backoffLimit: 2}}'
steps:
  - sync: v1.yaml
    expect: run mint, run seed, Succeeded
    alone: run mi*, run mi*, run seed, Succeeded
  - sync: v1.yaml
    expect: run migrate, Succeeded
    alone: run mi*, run mi*, run seed, Succeeded
