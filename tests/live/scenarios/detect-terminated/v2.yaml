apiVersion: batch/v1
kind: Job
metadata:
  name: mint
  annotations: {helm.sh/hook: "pre-install"}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: c, image: "example.com/app:1"}]
---
apiVersion: batch/v1
kind: Job
metadata:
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
  name: seed
  annotations: {helm.sh/hook: "post-install"}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: c, image: "example.com/app:1"}]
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
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: worker}
spec:
  selector:
    matchLabels: {app: worker}
  template:
    metadata:
      labels: {app: worker}
    spec:
      containers:
      - {name: main, image: 'app:1'}
