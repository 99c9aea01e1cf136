apiVersion: batch/v1
kind: Job
metadata:
  name: register
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade,post-install,post-upgrade', helm.sh/hook-weight: '-5'}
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
---
apiVersion: batch/v1
kind: Job
metadata:
  name: smoke
  annotations: {helm.sh/hook: 'post-install,post-upgrade', helm.sh/hook-weight: '5'}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: c, image: 'example.com/job:1'}
