about: Each task fails once. A retried install does not repeat what has succeeded, which Helm does.
args: [--operation, detect, --release, rel]
application: {syncOptions: [ServerSideApply=true]}
routes: [helm]
steps:
  - sync: v1.yaml
    fails: [mint]
    expect: fail mint, Failed
  - sync: v1.yaml
    fails: [seed]
    expect: run mint, fail seed, Failed
  - sync: v1.yaml
    expect: run seed, Succeeded
    helm: run mint, run seed, Succeeded
  - sync: v1.yaml
    fails: [migrate]
    retries: 1
    expect: fail migrate, run migrate, run warm, Succeeded
  - sync: v1.yaml
    fails: [warm]
    retries: 1
    show: [status]
    expect: run migrate, fail warm, run migrate, run warm, Succeeded, Synced, Healthy
    helm: run migrate, fail warm, run migrate, run warm, Succeeded
