apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: docs
  namespace: argocd
spec:
  project: default
  destination: {name: in-cluster, namespace: docs}
  source:
    repoURL: https://git.example.com/deployments.git
    targetRevision: main
    path: manifests/docs
