apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade'}
spec:
  template:
    spec:
      containers: [{name: main, image: 'app:1'}]
      restartPolicy: Never
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
