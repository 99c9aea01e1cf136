about: A pre-install task installs the CRD of an ordinary resource.
proves: missing-crd
helm: false
does:
  load-crds:
    - [create, --filename, crd.yaml]
    # Waiting for a condition fails while the CRD has none.
    - [wait, "--for=jsonpath={.status.acceptedNames.kind}=Tuning", --filename, crd.yaml]
    - [wait, --for=condition=Established, --filename, crd.yaml]
steps:
  - sync: v1.yaml
    expect: run load-crds, Succeeded
    alone: Failed OutOfSync Missing
