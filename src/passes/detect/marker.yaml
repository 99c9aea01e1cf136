# Says that an install has finished. It outlasts a commit without detect.
apiVersion: v1
kind: ConfigMap
metadata:
  name: <name>
  annotations:
    hook2wave/role: marker
    argocd.argoproj.io/sync-wave: <wave>
    argocd.argoproj.io/sync-options: Prune=false
    argocd.argoproj.io/compare-options: IgnoreExtraneous
data:
  install: '{"spec":{"completions":0}}'
  upgrade: '{"spec":{"parallelism":1}}'
