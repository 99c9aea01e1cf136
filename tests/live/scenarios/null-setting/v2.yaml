apiVersion: v1
kind: ConfigMap
metadata:
  name: storage
  annotations: {helm.sh/hook: "pre-install,pre-upgrade"}
data:
  endpoint: north
  bucket: files
---
apiVersion: v1
kind: Secret
metadata:
  name: login
  annotations: {helm.sh/hook: "pre-install,pre-upgrade"}
stringData:
  region: north
  user: shop
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: cache
  annotations: {helm.sh/hook: "pre-install,pre-upgrade"}
spec:
  selector: {matchLabels: {app: cache}}
  template:
    metadata: {labels: {app: cache}}
    spec:
      nodeSelector: {zone: null}
      containers: [{name: main, image: "example.com/app:1", resources: {limits: {cpu: null, memory: 1Gi}}}]
---
apiVersion: v1
kind: Service
metadata:
  name: cache
  annotations: {helm.sh/hook: "pre-install,pre-upgrade"}
spec:
  clusterIP: ''
  ports:
    - nodePort: 0
      port: 80
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: shop}
