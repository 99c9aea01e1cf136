# It stands for a web app, and is ready while it can log in to the database.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  replicas: 1
  selector:
    matchLabels: {app: {{ .Release.Name }}}
  template:
    metadata:
      labels: {app: {{ .Release.Name }}, version: {{ .Values.appVersion | quote }}}
    spec:
      {{- include "shop.pod" . | nindent 6 }}
      terminationGracePeriodSeconds: 1
      containers:
        - name: app
          {{- include "shop.container" . | nindent 10 }}
          command: [sleep, infinity]
          readinessProbe:
            exec:
              command: [psql, --command, SELECT 1]
            periodSeconds: 3
            timeoutSeconds: 5
