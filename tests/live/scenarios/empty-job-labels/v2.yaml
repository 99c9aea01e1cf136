apiVersion: batch/v1
kind: Job
metadata: {name: no-labels}
spec:
  template:
    metadata:
      labels:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: 'example.com/tool:1'}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: no-metadata
  annotations: {argocd.argoproj.io/sync-wave: '1'}
spec:
  template:
    metadata:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: 'example.com/tool:1'}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: new}
