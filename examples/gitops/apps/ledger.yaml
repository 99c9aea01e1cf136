apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: ledger
  namespace: argocd
spec:
  project: default
  destination: {name: in-cluster, namespace: ledger}
  source:
    repoURL: https://git.example.com/deployments.git
    targetRevision: main
    path: charts/ledger
    helm:
      valueFiles: [/values/ledger.yaml]
