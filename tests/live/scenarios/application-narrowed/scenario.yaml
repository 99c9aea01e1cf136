about: An Application that ignored all of a Secret's data is narrowed, as its warning asks. No key is lost.
modes: [client-side, server-side]
helm: false
application:
  syncOptions: [RespectIgnoreDifferences=true]
  ignoreDifferences: [{kind: Secret, jsonPointers: [/data, /stringData]}]
steps:
  - sync: v1.yaml
    expect: Succeeded
  - sync: v1-again.yaml
    expect: Succeeded
  - application: [v1.yaml, v1-again.yaml]
    anew: true
  - auto-sync: v2.yaml
    show: ["Secret/encoded .data['key','level']", "Secret/plain .data['key','level']"]
    expect: Succeeded, Secret/encoded has Zmlyc3Q= ZGVidWc=, Secret/plain has Zmlyc3Q= ZGVidWc=
    alone: Idle, Secret/encoded has Zmlyc3Q= aW5mbw==, Secret/plain has Zmlyc3Q= aW5mbw==
