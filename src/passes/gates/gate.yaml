# Starts or ends one paused Job. The patch is a variable, which each ConfigMap that exists sets
# anew. So the kubelet decides, and there is no shell.
apiVersion: batch/v1
kind: Job
metadata:
  name: <name>
  namespace: <namespace>
  annotations:
    hook2wave/role: gate
    argocd.argoproj.io/sync-wave: <wave>
    argocd.argoproj.io/hook: Sync
    argocd.argoproj.io/hook-delete-policy: BeforeHookCreation,HookSucceeded
spec:
  template:
    <pod>
      containers:
        - name: gate
          <container>
          args: [patch, job, <job>, --type=merge, --patch, <patch>]
          envFrom:
            - configMapRef: {name: <account>}
            - configMapRef: {name: <done>, optional: true}
            - configMapRef: {name: <release_marker>, optional: true}
            - configMapRef: {name: <marker>, optional: true}
            - configMapRef: {name: <second_marker>, optional: true}
