---
# Source: chart/templates/all.yaml
apiVersion: v1
kind: ServiceAccount
metadata: {name: web}
---
# Source: chart/templates/all.yaml
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {selector: {app: web}, ports: [{port: 80}]}
---
# Source: chart/templates/all.yaml
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: c, image: "example.com/app:1"}]
---
# Source: chart/templates/all.yaml
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  annotations: {"argocd.argoproj.io/hook": "Sync", "argocd.argoproj.io/hook-delete-policy": "BeforeHookCreation", "argocd.argoproj.io/sync-wave": "0"}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: c, image: "example.com/app:1"}]
---
# Source: chart/templates/all.yaml
apiVersion: batch/v1
kind: Job
metadata:
  name: seed
  annotations: {"argocd.argoproj.io/hook": "Sync", "argocd.argoproj.io/hook-delete-policy": "BeforeHookCreation", "argocd.argoproj.io/sync-wave": "1001"}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: c, image: "example.com/app:1"}]
---
# Source: chart/templates/all.yaml
apiVersion: batch/v1
kind: Job
metadata:
  name: check
  annotations: {"argocd.argoproj.io/hook": "Sync", "argocd.argoproj.io/hook-delete-policy": "BeforeHookCreation", "argocd.argoproj.io/sync-wave": "0"}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: c, image: "example.com/app:1"}]
      serviceAccountName: web
