about: A task is both a pre and a post hook, and its second run comes before a later post hook.
proves: split-hook
steps:
  - sync: v1.yaml
    expect: run register, run register*, run smoke, Succeeded
