about: Each render makes a new password, and someone has to be told.
through: [wrapper, plugin]
helm: false
steps:
  - sync: v1.yaml
    show: [log unstable-secret]
    expect: run migrate, Succeeded, log has unstable-secret
    alone: run migrate, Succeeded, log lacks unstable-secret
