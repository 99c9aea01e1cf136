apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: shop
  namespace: argocd
spec:
  project: default
  destination:
    name: in-cluster
    namespace: shop
  sources:
    - repoURL: https://charts.example.com
      chart: shop
      targetRevision: 1.0.0
      helm:
        valueFiles: [$values/envs/prod.yaml]
        parameters:
          - {name: "hook2wave[required]", value: "true"} # the one line
    - repoURL: https://git.example.com/deployments.git
      targetRevision: main
      ref: values
  syncPolicy:
    syncOptions: [CreateNamespace=true]
