apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: dumps}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: Service
metadata: {name: books-db}
spec: {selector: {app: books-db}, ports: [{port: 5432}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: books-db}
spec:
  selector: {matchLabels: {app: books-db}}
  template:
    metadata: {labels: {app: books-db}}
    spec:
      containers: [{name: main, image: "registry.example.com/books-db:1"}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: dump
  annotations: {helm.sh/hook: pre-upgrade, helm.sh/hook-delete-policy: hook-succeeded}
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers:
        - {name: main, image: "postgres:17", command: [sh, -c, "pg_dump --clean -h books-db > /dumps/last.sql"], volumeMounts: [{name: d, mountPath: /dumps}]}
      volumes: [{name: d, persistentVolumeClaim: {claimName: dumps}}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: restore
  annotations: {helm.sh/hook: post-install, helm.sh/hook-delete-policy: hook-succeeded}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - {name: main, image: "postgres:17", command: [sh, -c, "psql -h books-db < /dumps/last.sql || true"], volumeMounts: [{name: d, mountPath: /dumps}]}
      volumes: [{name: d, persistentVolumeClaim: {claimName: dumps}}]
