apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: ledger
  namespace: argocd
spec:
  project: default
  destination: {name: in-cluster, namespace: ledger}
  sources:
    - repoURL: https://charts.example.com
      chart: ledger
      targetRevision: 1.0.0
      helm:
        valueFiles: [$values/values/ledger.yaml]
    - repoURL: https://git.example.com/deployments.git
      targetRevision: main
      ref: values
