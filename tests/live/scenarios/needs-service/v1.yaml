apiVersion: v1
kind: Service
metadata: {name: shop-db}
spec:
  selector: {app: shop-db}
  ports:
  - {name: main, port: 5432}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: shop-db}
spec:
  serviceName: shop-db
  selector:
    matchLabels: {app: shop-db}
  template:
    metadata:
      labels: {app: shop-db}
    spec:
      containers:
      - {name: main, image: 'example.com/app:1'}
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
      - {name: main, image: 'example.com/app:1'}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  annotations: {helm.sh/hook: pre-install}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: example.com/tool:1
        env:
        - {name: DB_HOST, value: shop-db}
