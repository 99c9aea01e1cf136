# Source: shop/templates/deployment.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
  annotations:
    argocd.argoproj.io/sync-options: "PruneLast=true"
spec:
  selector:
    matchLabels: {app: shop}
  template:
    metadata:
      labels: {app: shop}
    spec:
      serviceAccountName: shop
      containers:
        - name: shop
          image: example.com/shop:1
          envFrom:
            - configMapRef: {name: settings}
---
# Source: shop/templates/account.yaml
apiVersion: v1
kind: ServiceAccount
metadata:
  name: shop
  annotations:
    argocd.argoproj.io/sync-wave: "-1000"
    argocd.argoproj.io/sync-options: "PruneLast=true"
---
# Source: shop/templates/settings.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  annotations:
    argocd.argoproj.io/sync-wave: "-1001"
    argocd.argoproj.io/sync-options: "Prune=false"
    argocd.argoproj.io/compare-options: "IgnoreExtraneous"
data:
  DATABASE_HOST: db.example.com
---
# Source: shop/templates/migrate.yaml
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  annotations:
    argocd.argoproj.io/hook: "Sync"
    argocd.argoproj.io/hook-delete-policy: "BeforeHookCreation"
    argocd.argoproj.io/sync-wave: "-1000"
spec:
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: shop
      containers:
        - name: migrate
          image: example.com/shop:1
          envFrom:
            - configMapRef: {name: settings}
