apiVersion: apps/v1
kind: Deployment
metadata: {name: op}
spec:
  selector:
    matchLabels: {app: op}
  template:
    metadata:
      labels: {app: op}
    spec:
      containers:
      - {name: main, image: 'example.com/app:1'}
---
apiVersion: v1
kind: Service
metadata: {name: op}
spec:
  selector: {app: op}
  ports:
  - {name: main, port: 443}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: demo-guard}
webhooks:
- name: guard.example.com
  admissionReviewVersions: [v1]
  sideEffects: None
  failurePolicy: Fail
  clientConfig:
    service: {name: op, namespace: demo, path: /check}
  rules:
  - apiGroups: [ops.example.com]
    apiVersions: ['*']
    operations: [CREATE, UPDATE]
    resources: [alerts]
---
apiVersion: ops.example.com/v1
kind: Alert
metadata: {name: disk}
spec: {level: high}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: certs-patch
  annotations: {helm.sh/hook: 'post-install,post-upgrade', helm.sh/hook-delete-policy: 'before-hook-creation,hook-succeeded'}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: example.com/tool:1
        args: [patch, --webhook-name=demo-guard]
