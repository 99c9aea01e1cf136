apiVersion: v1
kind: ServiceAccount
metadata:
  name: ops
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade', helm.sh/hook-weight: '0', helm.sh/hook-delete-policy: 'before-hook-creation,hook-succeeded'}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: cleanup
  annotations: {helm.sh/hook: post-delete}
spec:
  template:
    spec:
      containers:
      - {name: main, image: 'app:1'}
      restartPolicy: Never
      serviceAccountName: ops
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - {name: main, image: 'app:1'}
