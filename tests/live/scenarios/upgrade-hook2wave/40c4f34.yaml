apiVersion: v1
kind: Secret
metadata:
  name: key
  annotations: {"argocd.argoproj.io/sync-wave": "-1001", "argocd.argoproj.io/sync-options": "PruneLast=true"}
stringData: {key: fixed}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: script
  annotations: {"argocd.argoproj.io/sync-wave": "-1001", "argocd.argoproj.io/sync-options": "PruneLast=true"}
data: {run.sh: "true"}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: files
  annotations: {helm.sh/resource-policy: keep, "argocd.argoproj.io/sync-wave": "0", "argocd.argoproj.io/sync-options": "Prune=false"}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: web, "annotations": {"argocd.argoproj.io/sync-wave": "-1000", "argocd.argoproj.io/sync-options": "PruneLast=true"}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: mint
  annotations: {"argocd.argoproj.io/hook": "Sync", "argocd.argoproj.io/hook-delete-policy": "BeforeHookCreation", "argocd.argoproj.io/sync-wave": "-1000"}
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
  annotations: {"argocd.argoproj.io/hook": "Sync", "argocd.argoproj.io/hook-delete-policy": "BeforeHookCreation", "argocd.argoproj.io/sync-wave": "-995"}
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
  annotations: {"argocd.argoproj.io/hook": "Sync", "argocd.argoproj.io/hook-delete-policy": "BeforeHookCreation", "argocd.argoproj.io/sync-wave": "1000"}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: c, image: "example.com/app:1"}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, "annotations": {"argocd.argoproj.io/sync-options": "PruneLast=true"}}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      volumes: [{name: files, persistentVolumeClaim: {claimName: files}}]
      containers: [{name: c, image: "example.com/app:1", envFrom: [{secretRef: {name: key}}]}]
