about: A CRD has zeros in its printer columns and its schema, which the API server leaves out.
proves: dropped-field
modes: [client-side, server-side]
helm: false
steps:
  - sync: v1.yaml
    expect: Succeeded
    client-side: {alone: Loops OutOfSync Healthy}
  - sync: v2.yaml
    show: ["crd/shards.demo.example.com .spec.versions[0].additionalPrinterColumns[0].name"]
    expect: Succeeded, crd/* has Phase
    client-side: {alone: "Loops OutOfSync Healthy, crd/* has Phase"}
