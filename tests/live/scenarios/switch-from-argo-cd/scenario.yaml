about: An app that ran under Argo CD alone opts in on the same commit. No upgrade Job is skipped.
through: [wrapper]
modes: [client-side, server-side]
helm: false
application:
  parameters: {hook2wave.enabled: "false"}
steps:
  - sync: v1.yaml
    expect: run migrate, run seed, run warm, Succeeded
  - parameters: {hook2wave.enabled: "true"}
    expect: run migrate, run seed, run warm, Succeeded
    alone: Idle
  - sync: v2.yaml
    expect: run migrate, run warm, Succeeded
    alone: run migrate, run seed, run warm, Succeeded
