about: The members of a cluster are not ready until a post-install Job has called one of them.
proves: awaited-job
modes: [client-side, server-side]
helm: false
awaited: [form]
steps:
  - sync: v1.yaml
    expect: run form, Succeeded
    alone: Hangs Synced Progressing
  - terminate:
    alone: Failed Synced Progressing
  - sync: v2.yaml
    expect: run form, Succeeded
    alone: Hangs Synced Progressing
