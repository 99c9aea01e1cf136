apiVersion: v1
kind: Service
metadata:
  name: db
  annotations: {helm.sh/hook: pre-install, helm.sh/hook-weight: '-1'}
spec:
  selector: {app: db}
  ports: [{port: 5432}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  annotations: {argocd.argoproj.io/hook: PreSync}
spec:
  template:
    spec:
      containers: [{name: main, image: 'app:1', env: [{name: DB_HOST, value: db}]}]
      restartPolicy: Never
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: db
  annotations: {helm.sh/hook: pre-install, helm.sh/hook-weight: '-1'}
spec:
  selector:
    matchLabels: {app: db}
  template:
    metadata:
      labels: {app: db}
    spec:
      containers: [{name: main, image: 'postgres:17'}]
