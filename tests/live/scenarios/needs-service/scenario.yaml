about: A pre-install task connects to the release's own database.
proves: late-need
needs:
  migrate: [Service/shop-db, StatefulSet/shop-db]
steps:
  - sync: v1.yaml
    expect: run migrate, Succeeded
    helm: fail migrate, Failed
    alone: fail migrate, Failed OutOfSync Missing
