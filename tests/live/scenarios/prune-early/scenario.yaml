about: A version drops the old database, from which its pre-upgrade Job has to export.
proves: prune-order
steps:
  - sync: v1.yaml
    expect: run export, Succeeded
  - sync: v2.yaml
    expect: run export, delete ConfigMap/script-v1, delete Deployment/old-db, Succeeded
    alone: run export, delete Deployment/old-db, Succeeded
    helm: run export, delete Deployment/old-db, Succeeded
