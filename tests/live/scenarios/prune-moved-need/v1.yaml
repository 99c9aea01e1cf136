apiVersion: v1
kind: ConfigMap
metadata: {name: env-v1}
data: {mode: live}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  annotations: {helm.sh/hook: "pre-install,pre-upgrade"}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: "example.com/job:1", envFrom: [{configMapRef: {name: env-v1}}]}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: main, image: "example.com/app:1", envFrom: [{configMapRef: {name: env-v1}}]}]
