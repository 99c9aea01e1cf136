about: A CRD has empty and false values, which the API server does not store.
proves: dropped-field
helm: false
steps:
  - sync: v1.yaml
    expect: Succeeded
    alone: Loops OutOfSync Healthy
    server-side: {alone: Succeeded}
