about: One upgrade brings a migration and the SecretProviderClass that it mounts.
proves: late-need
kinds: [secrets-store.csi.x-k8s.io/v1/SecretProviderClass]
needs: {migrate: [SecretProviderClass/catalog]}
watch: [start catalog, recreate SecretProviderClass/*]
steps:
  - sync: v1.yaml
    expect: start catalog, Succeeded
    helm: Succeeded or start catalog, Succeeded
  - sync: v2.yaml
    expect: run migrate, start catalog, Succeeded
    helm: fail migrate, Failed or start catalog, fail migrate, Failed
    alone: fail migrate, Failed OutOfSync *
  - delete:
    expect: Deleted
  - sync: v2.yaml
    expect: start catalog, Succeeded
    helm: Succeeded or start catalog, Succeeded
    alone: fail migrate, Failed OutOfSync Missing
