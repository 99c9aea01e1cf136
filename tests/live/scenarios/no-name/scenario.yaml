about: A Job that is no hook has only a generateName.
proves: no-name
helm: false
steps:
  - sync: v1.yaml
    expect: run migrate-*, Succeeded
    alone: Failed OutOfSync Missing
