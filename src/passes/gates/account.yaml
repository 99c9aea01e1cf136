apiVersion: v1
kind: ServiceAccount
metadata:
  name: <name>
  namespace: <namespace>
  annotations:
    hook2wave/role: gate
    argocd.argoproj.io/sync-wave: <wave>
    argocd.argoproj.io/hook: <phase>
    argocd.argoproj.io/hook-delete-policy: BeforeHookCreation,HookSucceeded
