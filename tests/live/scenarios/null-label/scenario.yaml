about: A template leaves a label without a value. With the written Application, the app stays Synced.
modes: [client-side]
helm: false
steps:
  - application: [v1.yaml, v1.yaml]
  - sync: v1.yaml
    expect: Succeeded
    alone: Loops OutOfSync Healthy
