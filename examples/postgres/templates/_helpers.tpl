{{/* Every pod passes restricted Pod Security, as the image's user postgres. */}}
{{- define "shop.pod" -}}
securityContext:
  runAsNonRoot: true
  runAsUser: 999
  fsGroup: 999
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
{{- end }}

{{/* A container that can log in to the database. */}}
{{- define "shop.container" -}}
image: {{ .Values.image | quote }}
securityContext:
  allowPrivilegeEscalation: false
  capabilities: {drop: [ALL]}
env:
  - {name: PGHOST, value: {{ .Release.Name }}-db}
  - name: PGPASSWORD
    valueFrom:
      secretKeyRef: {name: {{ .Release.Name }}-db, key: password}
{{- end }}
