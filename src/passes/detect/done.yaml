# Says that one install Job is done.
apiVersion: v1
kind: ConfigMap
metadata:
  name: <name>
  annotations:
    hook2wave/role: done
    argocd.argoproj.io/sync-wave: <wave>
data:
  install: '{"spec":{"completions":0}}'
