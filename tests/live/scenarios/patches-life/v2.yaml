apiVersion: v1
kind: ConfigMap
metadata:
  name: env-v2
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade'}
data: {v: v2}
---
apiVersion: v1
kind: Secret
metadata:
  name: key
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade'}
stringData: {password: hunter2}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: shop}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade'}
spec:
  template:
    spec:
      containers:
      - {name: main, image: 'app:1'}
      restartPolicy: Never
      serviceAccountName: shop
      volumes:
      - name: v
        secret: {secretName: key}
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
      volumes:
      - name: v
        configMap: {name: env-v2}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: warm
  annotations: {helm.sh/hook: 'post-install,post-upgrade'}
spec:
  template:
    spec:
      containers:
      - {name: main, image: 'app:1'}
      restartPolicy: Never
