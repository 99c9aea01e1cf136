about: Charts are sources of one app, under one release name. The third comes later, with a post-install Job.
args: [--operation, detect, --release, rel]
modes: [client-side, server-side]
through: [wrapper]
helm: false
steps:
  - sync: [a.yaml, b.yaml]
    expect: run ?-init, run ?-init, Succeeded
  - sync: [a.yaml, b.yaml, c.yaml]
    expect: run c-init, Succeeded
    alone: run ?-init, run ?-init, run c-init, Succeeded
  - sync: [a.yaml, b.yaml, c.yaml]
    expect: Succeeded
    alone: run ?-init, run ?-init, run c-init, Succeeded
  - delete:
    expect: Deleted
  - sync: [a.yaml, b.yaml, c.yaml]
    expect: run ?-init, run ?-init, run c-init, Succeeded
