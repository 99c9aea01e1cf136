apiVersion: apps/v1
kind: Deployment
metadata: {name: edge}
spec:
  selector:
    matchLabels: {app: edge}
  template:
    metadata:
      labels: {app: edge}
    spec:
      containers:
      - {name: main, image: 'example.com/app:1'}
---
apiVersion: batch/v1
kind: Job
metadata: {name: install-kinds-1}
spec:
  ttlSecondsAfterFinished: 0
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: 'example.com/tool:2'}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: later
  annotations: {helm.sh/hook: 'post-install,post-upgrade'}
