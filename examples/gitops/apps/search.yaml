apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: search
  namespace: argocd
spec:
  project: default
  destination: {name: in-cluster, namespace: search}
  source:
    repoURL: https://git.example.com/deployments.git
    targetRevision: main
    path: search
