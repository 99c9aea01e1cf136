about: A binding's roleRef has an empty apiGroup. No sync makes it anew.
proves: empty-role-group
modes: [client-side, server-side]
helm: false
watch: [recreate RoleBinding/*]
steps:
  - sync: v1.yaml
    expect: Succeeded
  - sync: v2.yaml
    expect: Succeeded
    alone: recreate RoleBinding/keys, Succeeded
