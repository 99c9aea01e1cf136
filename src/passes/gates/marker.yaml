# Says that an install has finished. As a hook, self-heal cannot write it, and no sync prunes it.
apiVersion: v1
kind: ConfigMap
metadata:
  name: <name>
  namespace: <namespace>
  annotations:
    hook2wave/role: marker
    argocd.argoproj.io/sync-wave: <wave>
    argocd.argoproj.io/hook: Sync
    argocd.argoproj.io/hook-delete-policy: BeforeHookCreation
data:
  install: '{"spec":{"completions":0}}'
  upgrade: '{"spec":{"parallelism":1}}'
  otherwise: '{"spec":{"completions":0}}'
