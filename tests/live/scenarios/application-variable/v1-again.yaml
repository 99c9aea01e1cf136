apiVersion: apps/v1
kind: Deployment
metadata: {name: front}
spec:
  selector: {matchLabels: {app: front}}
  template:
    metadata: {labels: {app: front}}
    spec:
      containers: [{name: main, image: "example.com/app:1", env: [{name: MODE, value: live}, {name: NONCE, value: second}]}]
