apiVersion: v1
kind: ServiceAccount
metadata:
  name: shop
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  selector:
    matchLabels: {app: shop}
  template:
    metadata:
      labels: {app: shop}
    spec:
      serviceAccountName: shop
      containers:
        - name: main
          image: example.com/shop:1
---
# It runs before its ServiceAccount exists.
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
spec:
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: shop
      containers:
        - name: main
          image: example.com/tools:1
