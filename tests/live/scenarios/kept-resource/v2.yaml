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
      - {name: main, image: 'example.com/app:1'}
