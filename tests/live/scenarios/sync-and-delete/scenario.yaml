about: A task runs after an install and before a deletion.
proves: split-hook
steps:
  - sync: v1.yaml
    expect: run register, Succeeded
  - delete:
    expect: run register*, Deleted
    alone: Deleted
