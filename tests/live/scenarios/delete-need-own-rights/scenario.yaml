about: A post-delete Job's cluster-wide rights are post-delete hooks too, which Argo CD alone leaves behind.
proves: delete-need
modes: [client-side, server-side]
helm: false
does:
  teardown:
    - [auth, can-i, list, nodes, "--as=system:serviceaccount:demo:ops"]
steps:
  - sync: v1.yaml
    expect: Succeeded
  - sync: v2.yaml
    expect: Succeeded
  - delete:
    show: [ClusterRoleBinding/demo-ops, ClusterRole/demo-ops]
    expect: run teardown, Deleted, * gone, * gone
    alone: run teardown, Deleted, * is, * is
