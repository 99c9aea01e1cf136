apiVersion: v1
kind: Secret
metadata:
  name: key
  annotations: {helm.sh/hook: "pre-install"}
stringData:
  password: a{{ randAlphaNum 23 }}
  level: debug
---
apiVersion: v1
kind: ConfigMap
metadata: {name: other}
