about: A post-delete task brings its own copy of an ordinary ServiceAccount.
proves: delete-need
steps:
  - sync: v1.yaml
    expect: Succeeded
    alone: Succeeded Synced Progressing
  - delete:
    expect: run cleanup, Deleted
