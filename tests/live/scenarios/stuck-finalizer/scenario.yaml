about: >-
  A finalizer is left on a hook, as after a race. Another's blocks the next sync, and Argo CD's own
  blocks the app's deletion, until it is removed.
helm: false
steps:
  - sync: v1.yaml
    expect: run migrate, Succeeded
  - kubectl: [patch, job, migrate, --type, merge, --patch, '{"metadata": {"finalizers": ["example.com/hold"]}}']
  - sync: v1.yaml
    says: {alone: waiting for deletion of hook batch/Job/migrate}
    expect: Hangs
  - kubectl: &remove [patch, job, migrate, --type, merge, --patch, '{"metadata": {"finalizers": null}}']
    expect: run migrate, Succeeded
  - kubectl: [patch, job, migrate, --type, merge, --patch, '{"metadata": {"finalizers": ["argocd.argoproj.io/hook-finalizer"]}}']
  - delete:
    expect: Hangs * *
  - kubectl: *remove
    expect: Deleted
