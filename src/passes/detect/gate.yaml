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
        runAsUser: <user>
        seccompProfile: {type: RuntimeDefault}
      serviceAccountName: <account>
      <scheduling>
      imagePullSecrets: [<pull_secrets>]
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
          args: [patch, job, <job>, --type=merge, --patch, <patch>]
          envFrom:
            - configMapRef: {name: <account>}
            - configMapRef: {name: <done>, optional: true}
            - configMapRef: {name: <release_marker>, optional: true}
            - configMapRef: {name: <marker>, optional: true}
            - configMapRef: {name: <second_marker>, optional: true}
