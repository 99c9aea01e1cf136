apiVersion: apps/v1
kind: Deployment
metadata:
  name: login
spec:
  selector:
    matchLabels: {app: login}
  template:
    metadata:
      labels: {app: login}
    spec:
      containers:
        - name: main
          image: example.com/login:1
---
# Run again, it replaces the signing key.
apiVersion: batch/v1
kind: Job
metadata:
  name: make-key
  annotations:
    helm.sh/hook: pre-install
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: example.com/tools:1
          command: [sh, -c, new-key | kubectl apply -f -]
