apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  name: orders
  annotations:
    argocd.argoproj.io/sync-options: "Prune=false"
spec:
  instances: 3
  storage:
    size: 20Gi
  plugins:
    - name: barman-cloud.cloudnative-pg.io
      isWALArchiver: true
      parameters:
        barmanObjectName: orders-backups
---
apiVersion: barmancloud.cnpg.io/v1
kind: ObjectStore
metadata:
  name: orders-backups
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
    argocd.argoproj.io/sync-options: "Prune=false"
    argocd.argoproj.io/compare-options: "IgnoreExtraneous"
spec:
  configuration:
    destinationPath: s3://example-backups/orders
