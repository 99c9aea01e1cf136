apiVersion: v1
kind: Secret
metadata:
  name: connector
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade', helm.sh/hook-weight: '-1'}
data: {connectorData: e30=}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: register
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade', helm.sh/hook-weight: '-1'}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: register
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade', helm.sh/hook-weight: '-1'}
rules:
- apiGroups: ['']
  resources: [secrets]
  resourceNames: [connector]
  verbs: [get, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: register
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade', helm.sh/hook-weight: '-1'}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: register}
subjects:
- {kind: ServiceAccount, name: register, namespace: demo}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: register
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade'}
spec:
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: register
      containers:
      - name: c
        image: example.com/job:1
        args: [--output-secret-name, connector]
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
      - name: c
        image: example.com/app:1
        envFrom:
        - secretRef: {name: connector}
