apiVersion: v1
kind: Secret
metadata: {name: login}
{{- if .Release.IsUpgrade }}
data: {{ (lookup "v1" "Secret" .Release.Namespace "login").data | toJson }}
{{- else }}
data: {password: Zmlyc3Q=}
{{- end }}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: version}
data: {name: v2}
