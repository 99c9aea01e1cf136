about: Five of the fifteen combinations of the install and upgrade events, each a task.
args: [--operation, detect, --release, rel]
steps:
  - sync: v1.yaml
    expect: run prei-preu-postu, run prei, run prei-postu, Succeeded
    alone: run preu-postu, run prei-preu-postu, run prei, run prei-postu, run postu, run preu-postu, run prei-preu-postu, run prei-postu, Succeeded
  - sync: v1.yaml
    expect: run preu-postu, run prei-preu-postu, run postu*, run preu-postu*, run prei-preu-postu*, run prei-postu*, Succeeded
    alone: run preu-postu, run prei-preu-postu, run prei, run prei-postu, run postu, run preu-postu, run prei-preu-postu, run prei-postu, Succeeded
  - auto-sync: v2.yaml
    expect: run preu-postu, run prei-preu-postu, run postu*, run preu-postu*, run prei-preu-postu*, run prei-postu*, Succeeded
    alone: run preu-postu, run prei-preu-postu, run prei, run prei-postu, run postu, run preu-postu, run prei-preu-postu, run prei-postu, Succeeded
