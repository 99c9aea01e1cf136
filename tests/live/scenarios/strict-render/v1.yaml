apiVersion: batch/v1
kind: Job
metadata:
  name: set-up
  annotations: {helm.sh/hook: "pre-install"}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: "example.com/job:1", args: [init, --force]}]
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
