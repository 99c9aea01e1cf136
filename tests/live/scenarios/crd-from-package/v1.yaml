apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata: {name: runtime}
spec: {name: runtime}
---
apiVersion: batch/v1
kind: Job
metadata: {name: olm}
spec:
  template:
    spec:
      containers:
      - {name: main, image: 'app:1'}
      restartPolicy: Never
---
apiVersion: demo.example.com/v1
kind: Runtime
metadata: {name: shop}
spec: {size: 1}
