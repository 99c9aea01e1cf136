apiVersion: v1
kind: ServiceAccount
metadata:
  name: ops
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade,post-delete', helm.sh/hook-weight: '-1', helm.sh/hook-delete-policy: before-hook-creation}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: ops
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade,post-delete', helm.sh/hook-weight: '-1', helm.sh/hook-delete-policy: before-hook-creation}
rules:
- apiGroups: ['']
  resources: [secrets]
  verbs: [get, create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: ops
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade,post-delete', helm.sh/hook-weight: '-1', helm.sh/hook-delete-policy: before-hook-creation}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: ops}
subjects:
- {kind: ServiceAccount, name: ops}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: setup
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade', helm.sh/hook-weight: '0', helm.sh/hook-delete-policy: 'before-hook-creation,hook-succeeded'}
spec:
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: ops
      containers:
      - {name: main, image: 'example.com/tool:1'}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: teardown
  annotations: {helm.sh/hook: post-delete, helm.sh/hook-weight: '0'}
spec:
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: ops
      containers:
      - {name: main, image: 'example.com/tool:1'}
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
      - {name: main, image: 'example.com/app:1'}
