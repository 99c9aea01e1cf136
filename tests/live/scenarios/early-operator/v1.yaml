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
metadata: {name: cert-manager}
spec:
  selector:
    matchLabels: {app: cert-manager}
  template:
    metadata:
      labels: {app: cert-manager}
    spec:
      containers:
      - {name: main, image: 'app:1'}
