about: A post-delete Job uses the app's cluster-wide rights. The deletion finishes, and leaves none behind.
proves: delete-need
race: if its cache lacks the Job that it has just made, Argo CD takes it for finished, and cleans up nothing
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
    show:
      - ClusterRoleBinding/demo-ops
      - ClusterRoleBinding/demo-ops-post-delete
      - ClusterRole/demo-ops
      - ClusterRole/demo-ops-post-delete
    expect: run teardown, Deleted, * gone, * gone, * gone, * gone
    alone: Hangs*, * gone, * gone, * gone, * gone
