apiVersion: apps/v1
kind: Deployment
metadata:
  name: gate
  annotations:
    argocd.argoproj.io/sync-options: "PruneLast=true"
spec:
  selector:
    matchLabels: {app: gate}
  template:
    metadata:
      labels: {app: gate}
    spec:
      volumes:
        - name: tls
          secret: {secretName: gate-tls}
      containers:
        - name: gate
          image: example.com/gate:1
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: gate
webhooks: []
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: gate-certs
  annotations:
    argocd.argoproj.io/sync-wave: "-1000"
---
apiVersion: batch/v1
kind: Job
metadata:
  name: "gate-create-b3d5521a89"
  annotations:
    argocd.argoproj.io/sync-wave: "-999"
spec:
  template:
    spec:
      restartPolicy: OnFailure
      serviceAccountName: gate-certs
      containers:
        - name: create
          image: example.com/certs:1
          args: [create, --secret-name=gate-tls]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: "gate-patch-d3e53492c2"
  annotations:
    argocd.argoproj.io/sync-wave: "1000"
spec:
  template:
    spec:
      restartPolicy: OnFailure
      serviceAccountName: gate-certs
      containers:
        - name: patch
          image: example.com/certs:1
          args: [patch, --webhook-name=gate, --secret-name=gate-tls]
