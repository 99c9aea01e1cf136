apiVersion: apps/v1
kind: Deployment
metadata:
  name: status
spec:
  replicas: 1
  selector:
    matchLabels: {app: status}
  template:
    metadata:
      labels: {app: status}
    spec:
      containers:
        - name: main
          image: example.com/status:1
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: status
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: status}
  minReplicas: 2
  maxReplicas: 5
