about: An ordinary Job has a TTL, and a later version changes it.
expected-failure: server-side diff fails on the change before any sync can recreate the Job
limit: server-side-diff
proves: job-reruns
helm: false
steps:
  - sync: v1.yaml
    expect: run install-kinds-1, Succeeded
    alone: >-
      run install-kinds-1, Failed OutOfSync * or run install-kinds-1, run install-kinds-1, Succeeded
      or run install-kinds-1, run install-kinds-1, run install-kinds-1, Loops * *
  - refresh:
    expect: Idle
    alone: Idle OutOfSync * or run install-kinds-1, run install-kinds-1, Loops * *
  - sync: v2.yaml
    expect: run install-kinds-1, Succeeded
    server-side: {instead: Error Unknown Healthy, alone: "run install-kinds-1, * * *"}
    alone: run install-kinds-1, Failed OutOfSync *
