about: Two Jobs have null in place of their pods' labels. With the written Application, later syncs succeed.
modes: [client-side]
helm: false
steps:
  - application: [v1.yaml, v1.yaml]
  - sync: v1.yaml
    expect: run no-labels, run no-metadata, Succeeded
    alone: run no-labels, run no-metadata, Failed OutOfSync Healthy
  - sync: v2.yaml
    expect: Succeeded
    alone: Failed OutOfSync Healthy
    says: {alone: [field is immutable]}
