apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: shop, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: shop}
  source:
    repoURL: https://git.example.com/deployments.git
    path: charts/shop
    helm:
      parameters:
        - {name: "hook2wave[required]", value: "true"}
  ignoreDifferences:
    - group: ""
      kind: Secret
      name: login
      jsonPointers:
        - "/data"
        - "/stringData"
  syncPolicy:
    syncOptions:
      - "RespectIgnoreDifferences=true"
