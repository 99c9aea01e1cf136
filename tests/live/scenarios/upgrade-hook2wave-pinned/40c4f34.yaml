apiVersion: v1
kind: Service
metadata:
  name: db
  annotations: {"argocd.argoproj.io/sync-wave": "-1001", "argocd.argoproj.io/sync-options": "Force=true,ServerSideApply=false,Prune=false"}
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
  annotations: {"argocd.argoproj.io/sync-wave": "-1001", "argocd.argoproj.io/sync-options": "Prune=false"}
spec:
  selector:
    matchLabels: {app: db}
  template:
    metadata:
      labels: {app: db}
    spec:
      containers: [{name: main, image: 'postgres:17'}]
