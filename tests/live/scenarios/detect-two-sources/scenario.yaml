about: Two charts are sources of one app, under one release name.
expected-failure: one chart's Role overwrites the other's, and its gate fails
args: [--operation, detect, --release, rel]
through: [wrapper]
helm: false
steps:
  - sync: [a.yaml, b.yaml]
    expect: run ?-init, run ?-init, Succeeded
    instead: run b-init, fail a-init-gate-*, Hangs OutOfSync Missing or fail a-init-gate-*, run b-init, Hangs OutOfSync Missing
  - sync: [a.yaml, b.yaml]
    expect: Succeeded
    instead: Hangs OutOfSync Missing
    alone: run ?-init, run ?-init, Succeeded
