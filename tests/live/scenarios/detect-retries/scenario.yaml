about: Each task fails once. A retried install does not repeat what has succeeded, which Helm does.
args: [--operation, detect, --release, rel]
modes: [client-side, server-side]
steps:
  - sync: v1.yaml
    fails: [mint]
    expect: fail mint, Failed OutOfSync Missing
    alone: fail mint, Hangs OutOfSync Missing
  - sync: v1.yaml
    fails: [seed]
    expect: run mint, fail seed, Failed Synced Healthy
    alone: Hangs OutOfSync Missing
  - sync: v1.yaml
    expect: run seed, Succeeded
    helm: run mint, run seed, Succeeded
    alone: Hangs OutOfSync Missing
  - sync: v1.yaml
    fails: [migrate]
    retries: 1
    expect: fail migrate, run migrate, run warm, Succeeded
    alone: Hangs OutOfSync Missing
  - sync: v1.yaml
    fails: [warm]
    retries: 1
    expect: run migrate, fail warm, run migrate, run warm, Succeeded
    helm: run migrate, fail warm, run migrate, run warm, Succeeded
    alone: Hangs OutOfSync Missing
