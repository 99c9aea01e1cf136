# Leaves no sync hook at all, so no hook finalizer can hang a sync. Jobs run when
# they change, and what was temporary now stays. Turn pruning on: it removes a
# changed Job's earlier run.
rules:
  - match: {}
    hooks: convert
    run: on-change
