about: A Helm hook makes the Secret that a PreSync task of a later wave reads.
proves: pinned-need
helm: false
does:
  make-keys: [[create, secret, generic, shop-keys]]
steps:
  - sync: v1.yaml
    expect: run make-keys, run migrate, Succeeded
