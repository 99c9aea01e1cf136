apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  serviceName: db
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      containers: [{name: c, image: 'example.com/db:2'}]
  volumeClaimTemplates:
    - metadata: {name: data, labels: {helm.sh/chart: db-1.2.0}}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
