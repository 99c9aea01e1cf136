apiVersion: batch/v1
kind: Job
metadata:
  namespace: demo-ops
  name: migrate
  annotations: {helm.sh/hook: "pre-upgrade"}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: c, image: "example.com/app:1"}]
---
apiVersion: batch/v1
kind: Job
metadata:
  namespace: demo-ops
  name: seed
  annotations: {helm.sh/hook: "post-install"}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: c, image: "example.com/app:1"}]
---
apiVersion: batch/v1
kind: Job
metadata:
  namespace: demo-ops
  name: warm
  annotations: {helm.sh/hook: "post-upgrade", helm.sh/hook-weight: "1"}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: c, image: "example.com/app:1"}]
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: demo-ops}
spec: {selector: {app: web}, ports: [{port: 80}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: demo-ops}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: c, image: "example.com/app:1"}]
