apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: previews
  namespace: argocd
spec:
  goTemplate: true
  generators:
    - list:
        elements: [{branch: next}]
  template:
    metadata:
      name: "docs-{{.branch}}"
    spec:
      project: default
      destination: {name: in-cluster, namespace: "docs-{{.branch}}"}
      source:
        repoURL: https://git.example.com/deployments.git
        targetRevision: "{{.branch}}"
        path: manifests/docs
