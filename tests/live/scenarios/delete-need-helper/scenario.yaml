about: A post-delete task uses a ServiceAccount that each sync deletes again.
proves: delete-need
routes: [alone]
steps:
  - sync: v1.yaml
    expect: Succeeded
  - delete:
    expect: run cleanup, Succeeded
    alone: Hangs
