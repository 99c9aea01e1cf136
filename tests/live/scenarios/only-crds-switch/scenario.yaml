about: A release of CRDs alone ran under Argo CD, and opts in. Its next upgrade has no marker, and runs the Job.
through: [wrapper]
modes: [client-side]
helm: false
application:
  parameters: {hook2wave.enabled: "false"}
steps:
  - sync: v1.yaml
    expect: run convert, Succeeded
  - parameters: {hook2wave.enabled: "true"}
    expect: Idle
  - sync: v2.yaml
    expect: run convert, Succeeded
