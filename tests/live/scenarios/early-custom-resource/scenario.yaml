about: A pre hook is a custom resource that is not healthy until the release's operator runs.
expected-failure: nothing shows that this workload is its operator, so it stays in its early wave
limit: early-health
kinds: [cert-manager.io/v1/Issuer]
operators: {Issuer: operator}
steps:
  - sync: v1.yaml
    expect: Succeeded
    instead: Hangs OutOfSync Progressing
    alone: Hangs OutOfSync Missing
