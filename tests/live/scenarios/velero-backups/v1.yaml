apiVersion: velero.io/v1
kind: Schedule
metadata:
  name: nightly
  labels: {team: storage}
spec:
  schedule: "0 2 * * *"
  template: {ttl: 240h}
