apiVersion: batch/v1
kind: Job
metadata:
  name: mint
  namespace: '{{ .Release.Namespace }}'
  annotations: {helm.sh/hook: pre-install}
spec:
  template:
    spec:
      containers:
      - {name: main, image: 'app:1'}
      restartPolicy: Never
---
apiVersion: batch/v1
kind: Job
metadata:
  name: seed
  annotations: {helm.sh/hook: post-install}
spec:
  template:
    spec:
      containers:
      - {name: main, image: 'app:1'}
      restartPolicy: Never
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
      - {name: main, image: 'app:1'}
