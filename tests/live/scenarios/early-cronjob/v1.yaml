apiVersion: batch/v1
kind: CronJob
metadata:
  name: renew
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade'}
spec:
  schedule: 0 0 * * *
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: c, image: 'example.com/job:1'}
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
      - {name: c, image: 'example.com/app:1'}
