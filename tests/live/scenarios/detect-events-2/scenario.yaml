about: Five of the fifteen combinations of the install and upgrade events, each a task.
args: [--operation, detect, --release, rel]
steps:
  - sync: v1.yaml
    expect: run prei-posti, run prei-posti-preu, run prei-posti*, run prei-posti-preu*, run posti-preu-postu*, run posti*, run posti-preu*, Succeeded
    alone: run prei-posti, run prei-posti-preu, run posti-preu-postu, run posti-preu, run prei-posti, run prei-posti-preu, run posti-preu-postu, run posti, run posti-preu, Succeeded
  - sync: v1.yaml
    expect: run prei-posti-preu, run posti-preu-postu, run posti-preu, run posti-preu-postu*, Succeeded
    alone: run prei-posti, run prei-posti-preu, run posti-preu-postu, run posti-preu, run prei-posti, run prei-posti-preu, run posti-preu-postu, run posti, run posti-preu, Succeeded
  - auto-sync: v2.yaml
    expect: run prei-posti-preu, run posti-preu-postu, run posti-preu, run posti-preu-postu*, Succeeded
    alone: run prei-posti, run prei-posti-preu, run posti-preu-postu, run posti-preu, run prei-posti, run prei-posti-preu, run posti-preu-postu, run posti, run posti-preu, Succeeded
