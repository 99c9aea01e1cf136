about: A workload waits for a post-install task.
proves: awaited-job
awaited: [schema]
steps:
  - sync: v1.yaml
    expect: run schema, Succeeded
    says: {alone: waiting for healthy state of apps/StatefulSet/db}
    alone: Hangs Synced Progressing
