about: The namespace is emptied, so the next full sync is an install.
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
    expect: run mint, run seed, Succeeded
    alone: run mi*, run mi*, run seed, Succeeded
