about: A task's Secret comes from a store, which needs its own credentials.
proves: late-need
helm: false
kinds: [external-secrets.io/v1/SecretStore, external-secrets.io/v1/ExternalSecret]
needs:
  SecretStore/vault: [Secret/vault-token, ServiceAccount/eso]
steps:
  - sync: v1.yaml
    expect: run migrate, Succeeded
    alone: Hangs OutOfSync Missing
