about: An operator makes a CRD from a template object. A task stands in for the operator.
proves: missing-crd
helm: false
kinds: [kro.run/v1alpha1/ResourceGraphDefinition]
does:
  operator:
    - [wait, resourcegraphdefinition/shop, --for=create]
    - [create, --filename, crd.yaml]
    - [wait, "--for=jsonpath={.status.acceptedNames.kind}", --filename, crd.yaml]
    - [wait, --for=condition=Established, --filename, crd.yaml]
steps:
  - sync: v1.yaml
    expect: run operator, Succeeded
    alone: Failed OutOfSync Missing
