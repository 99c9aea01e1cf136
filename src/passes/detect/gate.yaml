# Patches one held Job. The patch is a variable that a marker's optional key sets again, so the
# kubelet decides, and there is no shell.
apiVersion: batch/v1
kind: Job
metadata:
  name: <name>
  annotations:
    hook2wave/role: gate
    argocd.argoproj.io/sync-wave: <wave>
    argocd.argoproj.io/hook: Sync
    argocd.argoproj.io/hook-delete-policy: BeforeHookCreation,HookSucceeded
    # Server-side apply refuses a repeated variable.
    argocd.argoproj.io/sync-options: ServerSideApply=false <if name>
spec:
  template:
    metadata:
      labels:
        hook2wave/role: gate
        sidecar.istio.io/inject: "false"
        kuma.io/sidecar-injection: disabled
      annotations:
        linkerd.io/inject: disabled
        consul.hashicorp.com/connect-inject: "false"
    spec:
      restartPolicy: Never
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile: {type: RuntimeDefault}
      serviceAccountName: <account>
      <scheduling>
      <pull_secrets>
      containers:
        - name: gate
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          resources:
            requests: {cpu: 50m, memory: 64Mi}
            limits: {cpu: 500m, memory: 256Mi}
          image: <image>
          command: [kubectl]
          args: [patch, job, <job>, --type=merge, --patch, "$(PATCH)"]
          env:
            - name: PATCH
              value: <first_patch>
            - name: PATCH<if done>
              valueFrom:<if done>
                configMapKeyRef: {name: <done>, key: install, optional: true}
            - name: PATCH
              valueFrom:
                configMapKeyRef: {name: <marker>, key: <operation>, optional: true}
