apiVersion: v1
kind: ServiceAccount
metadata: {name: ops}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: ops
  annotations: {helm.sh/hook: post-delete, helm.sh/hook-weight: '-1'}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: cleanup
  annotations: {helm.sh/hook: post-delete, helm.sh/hook-weight: '0'}
spec:
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: ops
      containers:
      - {name: c, image: busybox}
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
      serviceAccountName: ops
      containers:
      - {name: c, image: busybox}
