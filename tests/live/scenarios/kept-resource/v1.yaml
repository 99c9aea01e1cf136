apiVersion: v1
kind: Secret
metadata:
  annotations: {argocd.argoproj.io/sync-options: Validate=false, helm.sh/resource-policy: keep}
  name: root-key
stringData: {key: fixed}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: vault}
spec:
  selector:
    matchLabels: {app: vault}
  template:
    metadata:
      labels: {app: vault}
    spec:
      containers:
      - envFrom:
        - secretRef: {name: root-key}
        image: example.com/app:1
        name: main
