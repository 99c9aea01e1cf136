about: An install is tried again as an install. With a new version it is an upgrade too, since the app is there.
helm: false
steps:
  - sync: v1.yaml
    fails: [seed]
    expect: fail seed, Failed Synced Healthy
    alone: run migrate, fail seed, Failed Synced Healthy
  - sync: v1.yaml
    fails: [seed]
    expect: fail seed, Failed Synced Healthy
    alone: run migrate, fail seed, Failed Synced Healthy
  - sync: v2.yaml
    expect: run migrate, run seed, run warm, Succeeded
