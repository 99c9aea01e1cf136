{{- range $name, $source := .Values.apps }}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: {{ $name | quote }}
  namespace: argocd
spec:
  project: default
  destination: {name: in-cluster, namespace: {{ $name | quote }}}
  source:
    repoURL: https://git.example.com/deployments.git
    targetRevision: main
    {{- toYaml $source | nindent 4 }}
{{- end }}
