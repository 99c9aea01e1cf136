about: A task is both a pre and a post hook, and its second run comes before a later post hook.
expected-failure: the second run is in PostSync, after every wave
steps:
  - sync: v1.yaml
    expect: run register, run register*, run smoke, Succeeded
