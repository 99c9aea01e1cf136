# Source: shop/templates/all.yaml
apiVersion: apps/v1
kind: Deployment
metadata: {name: shop}
spec:
  selector:
    matchLabels: {app: shop}
  template:
    metadata:
      labels: {app: shop}
    spec:
      containers:
        - {name: main, image: "example.com/shop:1", envFrom: [secretRef: {name: login}]}
