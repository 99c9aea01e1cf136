about: Each render makes a new password, and strict has Argo CD show that.
through: [wrapper, plugin]
helm: false
steps:
  - parameters: {"hook2wave[required]": "true", hook2wave.strict: "true"}
  - auto-sync: v1.yaml
    says: {wrapper: "[unstable-secret]", plugin: "[unstable-secret]"}
    expect: Idle Unknown Healthy
    alone: run migrate, Succeeded
