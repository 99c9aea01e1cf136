apiVersion: batch/v1
kind: Job
metadata: {name: setup}
spec:
  template:
    spec:
      containers: [{name: main, image: 'app:1'}]
      restartPolicy: Never
