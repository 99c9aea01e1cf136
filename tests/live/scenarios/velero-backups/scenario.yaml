about: Velero copies a Schedule's labels to its Backups, and with them the tracking label.
modes: [label, client-side]
proves: generated-backups
helm: false
kinds: [velero.io/v1/Schedule, velero.io/v1/Backup]
steps:
  - sync: v1.yaml
    expect: Succeeded
  - back-up: schedules.velero.io/nightly
    label: {alone: "* * *"}
  - sync: v1.yaml
    show: [backups.velero.io/monday]
    expect: Succeeded, backups.velero.io/monday is
    label: {alone: "Succeeded, backups.velero.io/monday gone"}
