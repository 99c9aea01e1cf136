# Source: shop/templates/account.yaml
apiVersion: v1
kind: ServiceAccount
metadata:
  name: shop
  annotations:
    argocd.argoproj.io/sync-wave: "-1000"
