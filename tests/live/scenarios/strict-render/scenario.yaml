about: Without gates, an install Job would wipe the data on each sync, and strict has Argo CD show that.
through: [wrapper, plugin]
helm: false
steps:
  - parameters: {"hook2wave[required]": "true", hook2wave.strict: "true", hook2wave.operation: any}
  - auto-sync: v1.yaml
    says: {wrapper: "[install-task-reruns]", plugin: "[install-task-reruns]"}
    expect: Idle Unknown Healthy
    alone: run set-up, Succeeded
