about: A post-install Job installs the CRD of an ordinary resource.
proves: missing-crd
modes: [client-side, server-side]
helm: false
does:
  load-crds:
    - [apply, --filename, crd.yaml]
    - [wait, "--for=jsonpath={.status.acceptedNames.kind}=Tuning", --filename, crd.yaml]
    - [wait, --for=condition=Established, --filename, crd.yaml]
steps:
  - sync: v1.yaml
    expect: run load-crds, Succeeded
    alone: Failed OutOfSync Missing
  - sync: v2.yaml
    expect: run load-crds, Succeeded
    alone: Failed OutOfSync Missing
