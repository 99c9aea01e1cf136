# Says that one install Job is done.
apiVersion: v1
kind: ConfigMap
metadata:
  name: <name>
  namespace: <namespace>
  annotations:
    hook2wave/role: done
    argocd.argoproj.io/sync-wave: <wave>
    argocd.argoproj.io/hook: Sync
    argocd.argoproj.io/hook-delete-policy: BeforeHookCreation
data:
  install: '{"spec":{"completions":0}}'
