about: An ordinary Job has a TTL, and a later version changes it.
proves: job-reruns
routes: []
steps:
  - sync: v1.yaml
    expect: run install-kinds-1, Succeeded
  - self-heal:
    expect: Idle
  - sync: v2.yaml
    expect: run install-kinds-1, Succeeded
