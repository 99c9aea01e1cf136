about: Two tasks of one weight. The second needs what the first makes.
proves: same-weight-tasks
does:
  a-mint: [[create, configmap, first], [wait, configmap/first, --for=create], [create, secret, generic, key]]
needs:
  b-use: [Secret/key]
steps:
  - sync: v1.yaml
    expect: run a-mint, run b-use, Succeeded
    # They start together, so which ends first is a race.
    alone: fail b-use, run a-mint, Failed OutOfSync Missing or run a-mint, run b-use, Succeeded
