# ArangoBackups inherit from the ArangoDeployment, not from the policy. The cost:
# Argo CD will no longer prune the ArangoDeployment either.
rules:
  - match: {kind: ArangoDeployment}
    protectBackups: true
    # Also keep both when the Application is deleted.
    annotations:
      argocd.argoproj.io/sync-options: Delete=false
