apiVersion: v1
kind: ConfigMap
metadata:
  name: synonyms
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
data:
  sofa: couch
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: search
spec:
  selector:
    matchLabels: {app: search}
  template:
    metadata:
      labels: {app: search}
    spec:
      containers:
        - name: main
          image: example.com/search:1
          envFrom:
            - configMapRef: {name: synonyms}
