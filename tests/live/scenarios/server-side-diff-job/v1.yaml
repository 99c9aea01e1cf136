apiVersion: batch/v1
kind: Job
metadata: {name: setup}
spec:
  ttlSecondsAfterFinished: 3000
  template:
    spec:
      restartPolicy: Never
      containers: [{name: c, image: "example.com/app:1"}]
