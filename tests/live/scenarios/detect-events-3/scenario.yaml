about: Five of the fifteen combinations of the install and upgrade events, each a task.
args: [--operation, detect, --release, rel]
steps:
  - sync: v1.yaml
    expect: run prei-preu, run prei-posti-postu, run prei-posti-preu-postu, run prei-posti-postu*, run prei-posti-preu-postu*, run posti-postu*, Succeeded
    alone: run prei-preu, run prei-posti-postu, run prei-posti-preu-postu, run preu, run prei-posti-postu, run prei-posti-preu-postu, run posti-postu, Succeeded
  - sync: v1.yaml
    expect: run prei-preu, run prei-posti-preu-postu, run preu, run prei-posti-postu*, run prei-posti-preu-postu*, run posti-postu*, Succeeded
    alone: run prei-preu, run prei-posti-postu, run prei-posti-preu-postu, run preu, run prei-posti-postu, run prei-posti-preu-postu, run posti-postu, Succeeded
  - auto-sync: v2.yaml
    expect: run prei-preu, run prei-posti-preu-postu, run preu, run prei-posti-postu*, run prei-posti-preu-postu*, run posti-postu*, Succeeded
    alone: run prei-preu, run prei-posti-postu, run prei-posti-preu-postu, run preu, run prei-posti-postu, run prei-posti-preu-postu, run posti-postu, Succeeded
