apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: status
  namespace: argocd
spec:
  project: default
  destination: {name: in-cluster, namespace: status}
  source:
    repoURL: https://git.example.com/deployments.git
    targetRevision: main
    path: manifests/status
