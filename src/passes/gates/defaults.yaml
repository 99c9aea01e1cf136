# What the gates do while there is no marker, and the objects that the probe asks for.
apiVersion: v1
kind: ConfigMap
metadata:
  name: <name>
  namespace: <namespace>
  annotations:
    hook2wave/role: gate
    argocd.argoproj.io/sync-wave: <wave>
    argocd.argoproj.io/hook: <phase>
    argocd.argoproj.io/hook-delete-policy: HookSucceeded
data:
  install: '{"spec":{"parallelism":1}}'
  upgrade: <upgrade>
  otherwise: <otherwise>
  objects: |
    apiVersion: v1
    kind: List
    items:
    <objects>
