apiVersion: v1
kind: Secret
metadata:
  name: key
  annotations: {helm.sh/hook: pre-install, helm.sh/hook-weight: "-1"}
stringData: {key: fixed}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: script
  annotations: {helm.sh/hook: "pre-install,pre-upgrade", helm.sh/hook-weight: "-1"}
data: {run.sh: "true"}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: files
  annotations: {helm.sh/hook: pre-install, helm.sh/resource-policy: keep}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: web}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: mint
  annotations: {helm.sh/hook: pre-install}
spec:
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: web
      containers: [{name: c, image: "example.com/app:1", envFrom: [{secretRef: {name: key}}]}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  annotations: {helm.sh/hook: "pre-install,pre-upgrade", helm.sh/hook-weight: "5"}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: c, image: "example.com/app:1", envFrom: [{configMapRef: {name: script}}]}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: seed
  annotations: {helm.sh/hook: post-install}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: c, image: "example.com/app:1"}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      volumes: [{name: files, persistentVolumeClaim: {claimName: files}}]
      containers: [{name: c, image: "example.com/app:1", envFrom: [{secretRef: {name: key}}]}]
