about: The namespace is emptied, so the next full sync is an install.
expected-failure: self-heal writes the marker, so the install Jobs never run
args: [--operation, detect, --release, rel]
helm: false
steps:
  - sync: v1.yaml
    expect: run mint, run seed, Succeeded
    alone: run mi*, run mi*, run seed, Succeeded
  - kubectl: [delete, "configmaps,jobs,deployments", --all]
    expect: Succeeded
  - sync: v1.yaml
    expect: run mint, run seed, Succeeded
    instead: run migrate, Succeeded
    alone: run mi*, run mi*, run seed, Succeeded
