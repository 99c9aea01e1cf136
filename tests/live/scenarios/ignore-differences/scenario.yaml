about: With ignoreDifferences respected, a sync leaves a Secret's live value alone.
application:
  syncOptions: [RespectIgnoreDifferences=true]
  ignoreDifferences: [{kind: Secret, name: db, jsonPointers: [/data, /stringData]}]
routes: []
steps:
  - sync: v1.yaml
    expect: Succeeded
  - sync: v2.yaml
    show: [Secret/db .data.password, status]
    expect: Succeeded, Secret/db has Zmlyc3Q=, Synced, Healthy
