about: Only a pre-upgrade Job mounts a claim, so it is Pending until the first upgrade.
proves: early-claim
steps:
  - sync: v1.yaml
    expect: run seed, Succeeded Synced Progressing
    alone: Hangs OutOfSync Missing
  - sync: v2.yaml
    expect: run dump, Succeeded
    alone: Hangs OutOfSync Missing
