apiVersion: batch/v1
kind: Job
metadata:
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade', helm.sh/hook-delete-policy: 'before-hook-creation,hook-succeeded',
    helm.sh/hook-weight: '0'}
  name: load-crds
spec:
  template:
    spec:
      containers:
      - args: [apply, -f, /crds]
        image: example.com/tool:1
        name: main
      restartPolicy: Never
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: op}
spec:
  selector:
    matchLabels: {app: op}
  template:
    metadata:
      labels: {app: op}
    spec:
      containers:
      - {image: 'example.com/app:1', name: main}
---
apiVersion: demo.example.com/v1
kind: Tuning
metadata: {name: main}
spec: {level: 3}
