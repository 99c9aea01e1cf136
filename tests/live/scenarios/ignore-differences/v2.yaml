apiVersion: v1
kind: Secret
metadata:
  name: db
  annotations: {helm.sh/hook: pre-install}
stringData: {password: second}
