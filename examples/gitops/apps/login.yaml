apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: login
  namespace: argocd
spec:
  project: default
  destination: {name: in-cluster, namespace: login}
  source:
    repoURL: https://git.example.com/deployments.git
    targetRevision: main
    path: charts/login
