apiVersion: v1
kind: ConfigMap
metadata:
  name: endpoints
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade'}
data: {routes: '', site: north}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: finder
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade'}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: finder
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade'}
rules:
- apiGroups: ['*']
  resources: [configmaps]
  verbs: [get, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: finder
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade'}
roleRef: {kind: Role, name: finder, apiGroup: rbac.authorization.k8s.io}
subjects:
- {kind: ServiceAccount, name: finder}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: finder
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade', helm.sh/hook-weight: '1'}
spec:
  template:
    spec:
      containers:
      - name: main
        image: app:1
        command: [sh, -c, kubectl create configmap endpoints --from-literal=routes=found --dry-run=client -o yaml
            | kubectl apply -f -]
      restartPolicy: Never
      serviceAccountName: finder
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - {name: main, image: 'app:1'}
