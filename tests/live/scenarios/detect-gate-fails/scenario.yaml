about: A gate fails, so its task must not run. The sync waits until it is terminated.
args: [--operation, detect, --release, rel]
helm: false
steps:
  - sync: v1.yaml
    fails: [mint-gate-*]
    expect: fail mint-gate-*, Hangs OutOfSync Missing
    alone: run mint, run migrate, Succeeded
  - terminate:
    expect: Failed OutOfSync Missing
    alone: Idle
  - sync: v1.yaml
    expect: run mint, Succeeded
    alone: run mint, run migrate, Succeeded
