# Source: shop/templates/all.yaml
apiVersion: v1
kind: Secret
metadata:
  name: login
  annotations: {"argocd.argoproj.io/sync-wave": "-1000", "argocd.argoproj.io/sync-options": "Prune=false", "argocd.argoproj.io/compare-options": "IgnoreExtraneous"}
stringData:
  user: admin
  password: "not-a-secret"
