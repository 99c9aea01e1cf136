apiVersion: v1
kind: ConfigMap
metadata:
  name: script-v1
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade'}
data: {k: '1'}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: cache}
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 1Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - {name: c, image: 'example.com/app:1'}
      volumes:
      - name: d
        persistentVolumeClaim: {claimName: cache}
