apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  labels: {team: null, tier: web}
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - {name: main, image: 'app:1'}
