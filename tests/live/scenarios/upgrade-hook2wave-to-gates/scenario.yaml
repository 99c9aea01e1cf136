about: hook2wave gets gates by default under a running app. eb55418.yaml is what that commit wrote, and is never renewed.
through: [wrapper]
helm: false
steps:
  - sync: v1.yaml
    recorded: eb55418.yaml
    expect: run [cm]*, run [cm]*, run seed, Succeeded
    alone: Hangs OutOfSync Missing
  # On the same commit self-heal applies the new waves, and runs no Job.
  - upgrade-hook2wave:
    expect: Succeeded
    alone: Hangs OutOfSync Missing
  - sync: v1.yaml
    expect: run check, run migrate, run migrate-post, run seed, Succeeded
    alone: Hangs OutOfSync Missing
  - sync: v2.yaml
    expect: run check, run migrate, Succeeded
    alone: Hangs OutOfSync Missing
