# The manual's Application. The folder that holds this file stands for its Git repository.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: shop
  namespace: argocd
spec:
  project: default
  destination: {name: in-cluster, namespace: shop}
  source:
    repoURL: https://git.example.com/deployments.git
    targetRevision: main
    path: chart
