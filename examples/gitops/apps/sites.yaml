apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: sites
  namespace: argocd
spec:
  goTemplate: true
  goTemplateOptions: [missingkey=error]
  generators:
    - git:
        repoURL: https://git.example.com/deployments.git
        revision: main
        directories:
          - path: manifests/*
  template:
    metadata:
      name: "{{ .path.basename }}"
    spec:
      project: default
      destination: {name: in-cluster, namespace: "{{ .path.basename }}"}
      source:
        repoURL: https://git.example.com/deployments.git
        targetRevision: main
        path: "{{ .path.path }}"
