apiVersion: batch/v1
kind: Job
metadata:
  name: prei
  annotations: {helm.sh/hook: pre-install, helm.sh/hook-weight: '3'}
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
  name: postu
  annotations: {helm.sh/hook: post-upgrade, helm.sh/hook-weight: '-1'}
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
  name: prei-postu
  annotations: {helm.sh/hook: 'pre-install,post-upgrade', helm.sh/hook-weight: '5'}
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
  name: preu-postu
  annotations: {helm.sh/hook: 'pre-upgrade,post-upgrade', helm.sh/hook-weight: '0'}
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
  name: prei-preu-postu
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade,post-upgrade', helm.sh/hook-weight: '2'}
spec:
  template:
    spec:
      containers:
      - {name: main, image: 'app:1'}
      restartPolicy: Never
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {version: '1'}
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
