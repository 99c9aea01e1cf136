about: A pre-upgrade dump and a post-install restore share a claim that no workload mounts.
proves: early-claim
steps:
  - sync: v1.yaml
    expect: run restore, Succeeded
    alone: Hangs OutOfSync Missing
  - sync: v2.yaml
    expect: run dump, Succeeded
    alone: Hangs OutOfSync Missing
