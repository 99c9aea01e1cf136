about: A release of CRDs alone converts their objects before an upgrade. The probe goes by the CRDs.
modes: [client-side]
needs: {convert: [CustomResourceDefinition/looms.weave.demo.example.com]}
steps:
  - sync: v1.yaml
    expect: Succeeded
    alone: fail convert, Failed OutOfSync *
  - sync: v2.yaml
    expect: run convert, Succeeded
    alone: fail convert, Failed OutOfSync *
