about: A pre-upgrade task scales the app to zero, so it must run before the Deployment is applied.
does:
  ledger-convert: [[scale, deployment/ledger, --replicas=0]]
steps:
  - sync: v1.yaml
    expect: Succeeded
  - sync: v2.yaml
    show: [Deployment/ledger .spec.replicas]
    expect: run ledger-convert, Succeeded, Deployment/ledger has 2
