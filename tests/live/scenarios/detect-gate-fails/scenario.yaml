about: A gate fails, so its task must not run. The sync waits until it is terminated.
args: [--operation, detect, --release, rel]
routes: []
steps:
  - sync: v1.yaml
    fails: [mint-gate-*]
    expect: fail mint-gate-*, Hangs
  - sync: v1.yaml
    expect: run mint, Succeeded
