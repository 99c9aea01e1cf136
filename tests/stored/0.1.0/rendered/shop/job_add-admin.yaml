# Source: shop/templates/all.yaml
apiVersion: batch/v1
kind: Job
metadata:
  name: add-admin
  annotations: {"argocd.argoproj.io/hook": "Sync", "argocd.argoproj.io/hook-delete-policy": "BeforeHookCreation", "argocd.argoproj.io/sync-wave": "1000"}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: "example.com/shop:1"}]
