about: The namespace is emptied, so the next full sync runs the install Jobs. Self-heal has brought the app back by then, so it runs the upgrade Jobs too.
args: [--operation, detect, --release, rel]
helm: false
modes: [client-side, server-side]
steps:
  - sync: v1.yaml
    expect: run mint, run seed, Succeeded
    alone: run mi*, run mi*, run seed, Succeeded
  - kubectl: [delete, "configmaps,jobs,deployments", --all]
    expect: Succeeded
  - sync: v1.yaml
    expect: run mi*, run mi*, run seed, Succeeded
    alone: run mi*, run mi*, run seed, Succeeded
