apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  annotations: {helm.sh/hook: "post-install,pre-upgrade"}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: c, image: "example.com/app:2"}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: seed
  annotations: {helm.sh/hook: "post-install", helm.sh/hook-weight: "1"}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: c, image: "example.com/app:2"}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: check
  annotations: {helm.sh/hook: "pre-upgrade", helm.sh/hook-weight: "-1"}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: c, image: "example.com/app:2"}]
      serviceAccountName: web
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: web}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {selector: {app: web}, ports: [{port: 80}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: c, image: "example.com/app:2"}]
