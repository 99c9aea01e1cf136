{{- $hasEmail := ge (int .Values.appVersion) 2 -}}
# Only at install: a second run would add a second admin.
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ .Release.Name }}-seed
  annotations:
    helm.sh/hook: post-install
spec:
  backoffLimit: 0
  template:
    spec:
      {{- include "shop.pod" . | nindent 6 }}
      restartPolicy: Never
      containers:
        - name: seed
          {{- include "shop.container" . | nindent 10 }}
          command:
            - sh
            - -ec
            - |
              until pg_isready; do sleep 1; done
              psql --command "CREATE TABLE IF NOT EXISTS users (name text{{ if $hasEmail }}, email text{{ end }})"
              psql --command "INSERT INTO users (name) VALUES ('admin')"
---
# Only before an upgrade, and first: at install there is no database yet.
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ .Release.Name }}-backup
  annotations:
    helm.sh/hook: pre-upgrade
    helm.sh/hook-weight: "-1"
spec:
  backoffLimit: 0
  template:
    spec:
      {{- include "shop.pod" . | nindent 6 }}
      restartPolicy: Never
      # The volume can be mounted on one node only.
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: {app: {{ .Release.Name }}-db}
      containers:
        - name: backup
          {{- include "shop.container" . | nindent 10 }}
          command:
            - sh
            - -ec
            - |
              pg_dump --file /backups/partial
              mv /backups/partial "/backups/$(date +%Y%m%d-%H%M%S).sql"
          volumeMounts:
            - {name: backups, mountPath: /backups}
      volumes:
        - name: backups
          persistentVolumeClaim: {claimName: {{ .Release.Name }}-backups}
{{- if $hasEmail }}
---
# After the backup, and before the new pods.
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ .Release.Name }}-migrate
  annotations:
    helm.sh/hook: pre-upgrade
    helm.sh/hook-weight: "1"
spec:
  backoffLimit: 0
  template:
    spec:
      {{- include "shop.pod" . | nindent 6 }}
      restartPolicy: Never
      containers:
        - name: migrate
          {{- include "shop.container" . | nindent 10 }}
          command: [psql, --command, ALTER TABLE users ADD COLUMN IF NOT EXISTS email text]
{{- end }}
