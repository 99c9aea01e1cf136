about: A new variable takes the index of a generated one. The new one arrives, and the generated one stays.
modes: [client-side, server-side]
helm: false
steps:
  - application: [v1.yaml, v1-again.yaml]
  - sync: v1.yaml
    expect: Succeeded
  - auto-sync: v1-again.yaml
    alone: Succeeded
  - auto-sync: v2.yaml
    show:
      - Deployment/front .spec.template.spec.containers[0].env[*].value
    expect: Succeeded, Deployment/front has live north first
    alone: Succeeded, Deployment/front has live north third
