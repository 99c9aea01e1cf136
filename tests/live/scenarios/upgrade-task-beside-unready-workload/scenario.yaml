about: A pre-upgrade task needs an ordinary ServiceAccount, and a new workload never gets ready.
expected-failure: the task is in wave 0, which waits for the workload
limit: upgrade-only-task
unready: [Deployment/worker]
steps:
  - sync: v1.yaml
    expect: Succeeded
  - sync: v2.yaml
    expect: run check, Succeeded Synced Progressing
    instead: run check, Hangs Synced Progressing
