apiVersion: v1
kind: Secret
metadata: {name: ledger-db}
stringData: {url: 'postgres://db.example.invalid/ledger'}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: ledger
  labels: {app: ledger}
spec:
  replicas: 2
  selector:
    matchLabels: {app: ledger}
  template:
    metadata:
      labels: {app: ledger}
    spec:
      containers:
      - {name: main, image: 'registry.example/ledger:3'}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: ledger-convert
  annotations: {helm.sh/hook: pre-upgrade, helm.sh/hook-weight: '-1'}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: ledger-convert
  annotations: {helm.sh/hook: pre-upgrade, helm.sh/hook-weight: '-1'}
rules:
- apiGroups: [apps]
  resources: [deployments, deployments/scale]
  verbs: [get, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: ledger-convert
  annotations: {helm.sh/hook: pre-upgrade, helm.sh/hook-weight: '-1'}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: ledger-convert}
subjects:
- {kind: ServiceAccount, name: ledger-convert, namespace: demo}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: ledger-convert
  annotations: {helm.sh/hook: pre-upgrade}
spec:
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: ledger-convert
      initContainers:
      - name: halt
        image: registry.example/tools:1
        command: [kubectl, scale, deployment/ledger, --replicas=0]
      containers:
      - name: convert
        image: registry.example/ledger:3
        args: [convert]
        envFrom:
        - secretRef: {name: ledger-db}
