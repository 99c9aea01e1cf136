apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade'}
data: {k: '1'}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  selector:
    matchLabels: {app: db}
  template:
    metadata:
      labels: {app: db}
    spec:
      containers:
      - {name: c, image: 'example.com/app:1'}
      initContainers:
      - name: wait
        image: example.com/wait:1
        args: [job, schema]
  serviceName: db
---
apiVersion: batch/v1
kind: Job
metadata:
  name: schema
  annotations: {helm.sh/hook: 'post-install,post-upgrade'}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: c, image: 'example.com/job:1'}
