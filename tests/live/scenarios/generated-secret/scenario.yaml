about: >-
  Each render makes a new password for a hook Secret. The render is refused until the Application keeps
  that key, and then the app stays Synced, keeps the key and gets its other changes.
through: [wrapper, plugin]
modes: [client-side, server-side]
helm: false
steps:
  - auto-sync: v1.yaml
    show: [log unstable-secret]
    says: {wrapper: "[unstable-secret]", plugin: "[unstable-secret]"}
    expect: Idle Unknown Healthy, log has unstable-secret
    alone: run migrate, Succeeded, log lacks unstable-secret
  - application: [v1.yaml, v1.yaml]
    expect: run migrate, Succeeded
    alone: Idle
  - kubectl: [patch, secret/key, --patch, '{"stringData": {"password": "kept"}}']
  - refresh:
    show: [Secret/key .data.password]
    expect: Idle, Secret/key has a2VwdA==
  - sync: v2.yaml
    show: [Secret/key .data.password, Secret/key .data.level]
    expect: run migrate, Succeeded, Secret/key has a2VwdA==, Secret/key has ZGVidWc=
    alone: run migrate, Succeeded, Secret/key has ????????????????????????????????, Secret/key has ZGVidWc=
