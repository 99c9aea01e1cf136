# Copy to render/shop.yaml. It says what to render, and is not applied to the cluster.
# The Application that you apply is the same, but with `path: rendered/shop` and no `helm`.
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
    path: charts/shop
    helm:
      valuesObject: {greeting: hello}
