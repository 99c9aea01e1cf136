apiVersion: batch/v1
kind: Job
metadata:
  name: c-init
  annotations: {helm.sh/hook: post-install}
spec:
  template:
    spec:
      containers:
      - {name: main, image: 'app:1'}
      restartPolicy: Never
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: cache}
spec:
  selector:
    matchLabels: {app: cache}
  template:
    metadata:
      labels: {app: cache}
    spec:
      containers:
      - {name: main, image: 'app:1'}
