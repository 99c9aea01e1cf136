about: A running app with a generated hook Secret opts in. No sync overwrites the key.
through: [wrapper]
modes: [client-side, server-side]
helm: false
application:
  parameters: {hook2wave.enabled: "false"}
steps:
  - sync: v1.yaml
    expect: Succeeded
  - kubectl: [patch, secret/key, --patch, '{"stringData": {"password": "kept"}}']
  - parameters: {hook2wave.enabled: "true"}
    show: [Secret/key .data.password]
    expect: Idle Unknown Healthy, Secret/key has a2VwdA==
    alone: Idle, Secret/key has a2VwdA==
  - application: [v1.yaml, v1.yaml]
    show: [Secret/key .data.password]
    expect: Idle, Secret/key has a2VwdA==
  # Argo CD compares no live object that is still a hook, so it takes one sync by hand.
  - sync: v1.yaml
    show: [Secret/key .data.password]
    expect: Succeeded, Secret/key has a2VwdA==
    alone: Succeeded, Secret/key has Y???????????????????????????????
  - refresh:
  - auto-sync: v2.yaml
    show: [Secret/key .data.password, Secret/key .data.level]
    expect: Succeeded, Secret/key has a2VwdA==, Secret/key has ZGVidWc=
    alone: Idle, Secret/key has Y???????????????????????????????, Secret/key has aW5mbw==
