about: A pre hook is a custom resource of the operator that the release installs.
proves: early-health
kinds: [cert-manager.io/v1/Issuer]
operators: {Issuer: cert-manager}
steps:
  - sync: v1.yaml
    expect: Succeeded
    alone: Hangs OutOfSync Missing
