apiVersion: v1
kind: Secret
metadata:
  name: login
  annotations: {helm.sh/hook: "pre-install,pre-upgrade"}
stringData:
  user: admin
  password: {{ .Values.password | default (randAlphaNum 24) | quote }}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: add-admin
  annotations: {helm.sh/hook: post-install}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: "example.com/shop:1"}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: shop}
spec:
  selector:
    matchLabels: {app: shop}
  template:
    metadata:
      labels: {app: shop}
    spec:
      containers:
        - {name: main, image: "example.com/shop:1", envFrom: [secretRef: {name: login}]}
