about: A chart puts everything in a namespace that is not the app's. The probe finds it there.
modes: [client-side]
namespaces: [demo-ops]
helm: false
steps:
  - helm-install: v1.yaml
    expect: run seed, Succeeded
  - sync: v1.yaml
    expect: run migrate, run seed, run warm, Succeeded
