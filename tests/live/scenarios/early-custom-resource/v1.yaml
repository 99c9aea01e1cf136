apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: self
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade'}
spec:
  selfSigned: {}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: operator}
spec:
  selector:
    matchLabels: {app: operator}
  template:
    metadata:
      labels: {app: operator}
    spec:
      containers:
      - {name: c, image: 'example.com/app:1'}
