# Source: shop/templates/migrate.yaml
apiVersion: batch/v1
kind: Job
metadata:
  name: "migrate-c807ec40ea"
  annotations:
    argocd.argoproj.io/sync-wave: "-1000"
spec:
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: shop
      containers:
        - name: migrate
          image: example.com/shop:1
          envFrom:
            - configMapRef: {name: settings}
