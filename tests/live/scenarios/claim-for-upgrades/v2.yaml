apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: dumps}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: dump
  annotations: {helm.sh/hook: "pre-upgrade"}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: c, image: "example.com/app:2"}]
      volumes: [{name: d, persistentVolumeClaim: {claimName: dumps}}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: seed
  annotations: {helm.sh/hook: "post-install"}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: c, image: "example.com/app:2"}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: c, image: "example.com/app:2"}]
