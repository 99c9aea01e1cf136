# A webhook that fails closed, and Alerts that it has to admit. One Job makes its certificate, and
# another gives that to the API server. Each test replaces the word "demo" with its namespace.
apiVersion: apps/v1
kind: Deployment
metadata: {name: guard}
spec:
  selector:
    matchLabels: {app: guard}
  template:
    metadata:
      labels: {app: guard}
    spec:
      securityContext: {runAsNonRoot: true, runAsUser: 1000, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: main
          image: example.com/webhook:1
          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
          command: [webhook, /tls/tls.crt, /tls/tls.key]
          readinessProbe: {tcpSocket: {port: 8443}, periodSeconds: 2}
          volumeMounts: [{name: tls, mountPath: /tls}]
      volumes: [{name: tls, secret: {secretName: guard-tls}}]
---
apiVersion: v1
kind: Service
metadata: {name: guard}
spec:
  selector: {app: guard}
  ports: [{port: 443, targetPort: 8443}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: demo-guard}
webhooks:
  - name: guard.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    namespaceSelector:
      matchLabels: {kubernetes.io/metadata.name: demo}
    clientConfig:
      service: {name: guard, namespace: demo}
    rules:
      - {apiGroups: [ops.example.com], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [alerts]}
---
apiVersion: ops.example.com/v1
kind: Alert
metadata: {name: swap} # Argo CD orders these two kinds by name, so this follows the webhook
spec: {level: high}
---
# The API server may not have heard of the webhook yet. A wave later it surely has.
apiVersion: ops.example.com/v1
kind: Alert
metadata:
  name: later
  annotations: {argocd.argoproj.io/sync-wave: "1"}
spec: {level: high}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: certs
  annotations:
    helm.sh/hook: pre-install,pre-upgrade,post-install,post-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: demo-certs
  annotations:
    helm.sh/hook: pre-install,pre-upgrade,post-install,post-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
rules:
  - {apiGroups: [""], resources: [secrets], verbs: [get, create]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], verbs: [get, patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: demo-certs
  annotations:
    helm.sh/hook: pre-install,pre-upgrade,post-install,post-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: demo-certs}
subjects: [{kind: ServiceAccount, name: certs, namespace: demo}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: certs-create
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: certs
      securityContext: {runAsNonRoot: true, runAsUser: 1000, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: main
          image: example.com/webhook:1
          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
          workingDir: /tmp
          command:
            - sh
            - -ec
            - |
              kubectl get secret guard-tls && exit
              openssl req -x509 -noenc -newkey rsa:2048 -keyout key -out cert -subj /CN=guard \
                -addext subjectAltName=DNS:guard.demo.svc
              kubectl create secret tls guard-tls --key key --cert cert
---
apiVersion: batch/v1
kind: Job
metadata:
  name: certs-patch
  annotations:
    helm.sh/hook: post-install,post-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: certs
      securityContext: {runAsNonRoot: true, runAsUser: 1000, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: main
          image: example.com/webhook:1
          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
          command:
            - sh
            - -ec
            - |
              ca=$(kubectl get secret guard-tls --output 'jsonpath={.data.tls\.crt}')
              kubectl patch validatingwebhookconfiguration demo-guard \
                --patch "webhooks: [{name: guard.example.com, clientConfig: {caBundle: $ca}}]"
