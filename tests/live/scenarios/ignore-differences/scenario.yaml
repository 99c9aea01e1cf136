about: With ignoreDifferences respected, a sync leaves a Secret's live value alone.
application:
  syncOptions: [RespectIgnoreDifferences=true]
  ignoreDifferences: [{kind: Secret, name: db, jsonPointers: [/data, /stringData]}]
helm: false
steps:
  - sync: v1.yaml
    expect: Succeeded
  - sync: v2.yaml
    show: [Secret/db .data.password]
    expect: Succeeded, Secret/db has Zmlyc3Q=
    alone: Succeeded, Secret/db has c2Vjb25k
