about: An operator makes a CRD from a template object. A task stands in for the operator.
proves: missing-crd
routes: [alone]
kinds: [kro.run/v1alpha1/ResourceGraphDefinition]
needs:
  operator: [ResourceGraphDefinition/shop]
does:
  operator: [[create, --filename, crd.yaml], [wait, --for=condition=Established, --filename, crd.yaml]]
steps:
  - sync: v1.yaml
    expect: run operator, Succeeded
    alone: Failed
