about: A post-delete task brings its own copy of an ordinary ServiceAccount.
expected-failure: the copy is dropped as a twin, so the task gets no pod
steps:
  - sync: v1.yaml
    expect: Succeeded
  - delete:
    expect: run cleanup, Succeeded
