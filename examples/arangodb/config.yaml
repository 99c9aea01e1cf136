# With no config, no sync prunes an ArangoDeployment or the backups that inherit from it.
# This also keeps both when the Application is deleted.
rules:
  - match: {kind: ArangoDeployment}
    annotations:
      argocd.argoproj.io/sync-options: Delete=false
