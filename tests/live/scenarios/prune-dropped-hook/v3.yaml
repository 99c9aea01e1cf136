apiVersion: batch/v1
kind: Job
metadata:
  name: export
  annotations: {helm.sh/hook: "pre-upgrade", helm.sh/hook-weight: "1"}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: "example.com/job:1"}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: main, image: "example.com/app:1"}]
