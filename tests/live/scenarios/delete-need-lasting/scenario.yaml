about: A post-delete task uses a ServiceAccount that is also an install hook.
expected-failure: the ServiceAccount is deleted with the app, so the task gets no pod
steps:
  - sync: v1.yaml
    expect: run setup, Succeeded
  - delete:
    expect: run teardown, Succeeded
