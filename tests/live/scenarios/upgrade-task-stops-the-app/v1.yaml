apiVersion: v1
kind: Secret
metadata: {name: ledger-db}
stringData: {url: 'postgres://db.example.invalid/ledger'}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: ledger
  labels: {app: ledger}
spec:
  replicas: 2
  selector:
    matchLabels: {app: ledger}
  template:
    metadata:
      labels: {app: ledger}
    spec:
      containers:
      - {name: main, image: 'registry.example/ledger:3'}
