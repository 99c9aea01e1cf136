about: A Subscription brings the CRD of an ordinary resource. A Job stands in for the operator's installation.
proves: missing-crd
helm: false
kinds: [operators.coreos.com/v1alpha1/Subscription]
does:
  olm:
    - [create, --filename, crd.yaml]
    - [wait, "--for=jsonpath={.status.acceptedNames.kind}", --filename, crd.yaml]
    - [wait, --for=condition=Established, --filename, crd.yaml]
steps:
  - sync: v1.yaml
    expect: run olm, Succeeded
    alone: Failed OutOfSync Missing
