# The start of the pod template of a gate, or of the probe.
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
