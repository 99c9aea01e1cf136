apiVersion: kro.run/v1alpha1
kind: ResourceGraphDefinition
metadata: {name: shop}
spec:
  schema: {group: demo.example.com, kind: Shop}
---
apiVersion: demo.example.com/v1
kind: Shop
metadata: {name: main}
spec: {}
---
apiVersion: batch/v1
kind: Job
metadata: {name: operator}
spec:
  template:
    spec:
      containers:
      - {name: main, image: 'app:1'}
      restartPolicy: Never
