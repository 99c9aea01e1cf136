apiVersion: v1
kind: Service
metadata: {name: ring}
spec: {clusterIP: None, publishNotReadyAddresses: true, selector: {app: ring}, ports: [{port: 7000}]}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: ring}
spec:
  serviceName: ring
  selector: {matchLabels: {app: ring}}
  template:
    metadata: {labels: {app: ring}}
    spec:
      containers: [{name: main, image: "example.com/app:1", readinessProbe: {tcpSocket: {port: 7000}}}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: form
  annotations: {helm.sh/hook: "post-install,post-upgrade"}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: "example.com/job:1", args: [join, "ring-0.ring:7000"]}]
