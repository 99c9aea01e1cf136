apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade'}
data: {k: '1'}
immutable: true
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: demo-high
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade'}
value: 1000
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: demo-fast
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade'}
provisioner: example.com/disk
parameters: {iops: '1'}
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
