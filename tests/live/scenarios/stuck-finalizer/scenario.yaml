about: A finalizer that nothing clears, as after a race in Argo CD, blocks the next sync until it is removed.
helm: false
steps:
  - sync: v1.yaml
    expect: run migrate, Succeeded
  - kubectl: [patch, job, migrate, --type, merge, --patch, '{"metadata": {"finalizers": ["argocd.argoproj.io/hook-finalizer"]}}']
  - sync: v1.yaml
    says: {alone: waiting for deletion of hook batch/Job/migrate}
    expect: Hangs
  - kubectl: [patch, job, migrate, --type, merge, --patch, '{"metadata": {"finalizers": null}}']
    expect: run migrate, Succeeded
