about: A Job that a workload waits for fails once. The sync should fail, and its retry succeed.
expected-failure: Argo CD notices a failed task only once the rest of its wave is healthy
limit: awaited-job
awaited: [schema]
steps:
  - sync: v1.yaml
    fails: [schema]
    retries: 1
    expect: fail schema, run schema, Succeeded
    instead: fail schema, Hangs Synced Progressing
    alone: Hangs Synced Progressing
