about: A post-delete task uses a ServiceAccount that is also an install hook.
proves: delete-need
steps:
  - sync: v1.yaml
    expect: run setup, Succeeded
  - delete:
    expect: run teardown, Deleted
