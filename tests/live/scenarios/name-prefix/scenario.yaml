about: Kustomize renames what the gates ask for by name. The sync fails before it has changed anything.
through: [patches]
modes: [client-side]
helm: false
application: {kustomization: {namePrefix: blue-}}
steps:
  - sync: v1.yaml
    show: [Deployment/blue-web]
    says:
      patches:
        - one or more synchronization tasks completed unsuccessfully
        - Job has reached the specified backoff limit
    expect: fail blue-*-hook2wave-probe-*, Failed OutOfSync Missing, Deployment/blue-web gone
    alone: run migrate, run seed, run warm, Succeeded, Deployment/blue-web gone
  - sync: v1.yaml
    args: [--operation, any]
    show: [Deployment/blue-web]
    expect: run blue-migrate, run blue-seed, run blue-warm, Succeeded, Deployment/blue-web is
    alone: run migrate, run seed, run warm, Succeeded, Deployment/blue-web gone
