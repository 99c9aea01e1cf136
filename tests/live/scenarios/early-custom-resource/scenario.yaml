about: A pre hook is a custom resource that is not healthy until the release's operator runs.
expected-failure: its wave waits for an operator of a later wave
kinds: [cert-manager.io/v1/Issuer]
operators: {Issuer: operator}
steps:
  - sync: v1.yaml
    expect: Succeeded
    alone: Hangs
