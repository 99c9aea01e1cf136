about: An upgrade is terminated while it waits for a workload. The next sync runs no install Job.
args: [--operation, detect, --release, rel]
modes: [client-side, server-side]
helm: false
steps:
  - sync: v1.yaml
    expect: run mint, run seed, Succeeded
    alone: run mi*, run mi*, run seed, Succeeded
  - sync: v2.yaml
    unready: [Deployment/worker]
    expect: run migrate, Hangs * Progressing
    alone: run mi*, run mi*, Hangs * Progressing
  - terminate:
    unready: [Deployment/worker]
    expect: Failed * Progressing
  - sync: v2.yaml
    expect: run migrate, Succeeded
    alone: run mi*, run mi*, run seed, Succeeded
