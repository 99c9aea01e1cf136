# What the gates do while there is no marker.
apiVersion: v1
kind: ConfigMap
metadata:
  name: <name>
  namespace: <namespace>
  annotations:
    hook2wave/role: gate
    argocd.argoproj.io/sync-wave: <wave>
    argocd.argoproj.io/hook: Sync
    argocd.argoproj.io/hook-delete-policy: BeforeHookCreation,HookSucceeded
data:
  install: '{"spec":{"parallelism":1}}'
  upgrade: '{"spec":{"completions":0}}'
