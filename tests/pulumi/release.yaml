apiVersion: v1
kind: Secret
metadata:
  name: db
  annotations: {helm.sh/hook: pre-install, helm.sh/hook-weight: "-5"}
stringData: {password: example}
---
# Its pods come later, so Pulumi must not wait for them.
apiVersion: v1
kind: Service
metadata:
  name: web
  annotations: {helm.sh/hook: pre-install}
spec: {selector: {app: web}, ports: [{port: 80}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: prepare
  annotations: {helm.sh/hook: pre-install, helm.sh/hook-weight: "1"}
spec:
  restartPolicy: Never
  containers: [{name: c, image: "example.com/job:1"}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  annotations: {helm.sh/hook: pre-install, helm.sh/hook-weight: "2"}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - {name: c, image: "example.com/migrate:1", envFrom: [{secretRef: {name: db}}]}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: announce
  annotations: {helm.sh/hook: post-install, helm.sh/hook-weight: "0"}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - {name: c, image: "example.com/job:1", envFrom: [{secretRef: {name: db}}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: c, image: "example.com/app:1"}]
