about: An unset value leaves a pull secret without a name.
proves: nameless-item
modes: [client-side, server-side]
helm: false
steps:
  - sync: v1.yaml
    expect: Succeeded
    alone: "* Unknown Healthy"
  - auto-sync: v2.yaml
    expect: Succeeded
    alone: "* Unknown Healthy"
