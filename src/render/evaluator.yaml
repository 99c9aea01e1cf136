{{/* The one template of the chart that evaluates Go templates: see go_templates.c. */}}

{{- define "normalize" -}}
{{ regexReplaceAll "[^-a-z0-9.]" (lower .) "-" | trunc 253 | trimAll "-." }}
{{- end }}

{{/* Helm's fromYaml and fromYamlArray hide an error in their result. */}}
{{- define "map" -}}
{{ if hasKey (fromYaml .) "Error" }}{{ fail "fromYaml was given no mapping" }}{{ end }}{{ . }}
{{- end }}

{{- define "list" -}}
{{ if regexMatch "^\\[error (converting|unmarshaling)" (fromYamlArray . | toString) -}}
{{ fail "fromYamlArray was given no list" }}
{{- end }}{{ . }}
{{- end }}

{{- range $index, $job := .Values.jobs }}
{{- $parameters := mustFromJson $job.parameters }}
{{- $texts := list }}
{{- range $job.templates }}
{{- if ne (toJson $parameters) (mustFromJson $job.parameters | toJson) }}
{{- fail "a template changes its parameters" }}
{{- end }}
{{- $texts = include (printf "set/templates/_%d" (int .)) $parameters | append $texts }}
{{- end }}
---
kind: Texts
job: {{ $index }}
texts: {{ toJson $texts }}
{{- end }}
