about: A post-delete task uses a ServiceAccount that each sync deletes again.
proves: delete-need
helm: false
steps:
  - sync: v1.yaml
    expect: Succeeded
  - delete:
    expect: run cleanup, Deleted
    # Argo CD does not wait for a new hook that its cache has yet to see.
    alone: Hangs * * or Deleted
