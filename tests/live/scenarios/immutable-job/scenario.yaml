about: An ordinary Job gets a new image, and a rule has it run once for each change.
helm: false
config:
  rules: [{match: {kind: Job}, run: on-change}]
steps:
  - sync: v1.yaml
    expect: run setup-*, Succeeded
    alone: run setup, Succeeded
  - auto-sync: v2.yaml
    says: {alone: ['Job.batch "setup" is invalid: spec.template', field is immutable]}
    expect: run setup-*, Succeeded
    alone: Failed OutOfSync Healthy
    server-side: {alone: Idle Unknown Healthy}
