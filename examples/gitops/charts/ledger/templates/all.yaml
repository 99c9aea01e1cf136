apiVersion: v1
kind: Secret
metadata:
  name: ledger
stringData:
  password: {{ .Values.password | default (randAlphaNum 24) | quote }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: ledger
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: {app: ledger}
  template:
    metadata:
      labels: {app: ledger}
    spec:
      containers:
        - name: main
          image: example.com/ledger:1
          envFrom:
            - secretRef: {name: ledger}
