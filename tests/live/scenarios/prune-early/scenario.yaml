about: A version drops the old database, from which its pre-upgrade Job has to export.
proves: prune-order
steps:
  - sync: v1.yaml
    expect: run export, Succeeded
  - sync: v2.yaml
    expect: run export, delete Deployment/old-db, Succeeded
