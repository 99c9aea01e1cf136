apiVersion: velero.io/v1
kind: BackupStorageLocation
metadata:
  name: default
  annotations:
    argocd.argoproj.io/sync-wave: "1000"
    argocd.argoproj.io/sync-options: "SkipDryRunOnMissingResource=true,Prune=false"
    argocd.argoproj.io/compare-options: "IgnoreExtraneous"
spec:
  provider: aws
  objectStorage:
    bucket: example-backups
---
apiVersion: velero.io/v1
kind: Schedule
metadata:
  name: nightly
  labels:
    app.kubernetes.io/instance: backups
    example.com/app: backups
    team: storage
  annotations:
    argocd.argoproj.io/sync-wave: "1000"
    argocd.argoproj.io/sync-options: "SkipDryRunOnMissingResource=true,Prune=false"
    argocd.argoproj.io/compare-options: "IgnoreExtraneous"
spec:
  schedule: "0 2 * * *"
  template:
    ttl: 240h
    metadata:
      labels:
        team: "storage"
