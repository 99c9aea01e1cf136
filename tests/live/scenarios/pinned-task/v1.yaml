apiVersion: v1
kind: ServiceAccount
metadata:
  name: keys
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade', helm.sh/hook-weight: '-9', helm.sh/hook-delete-policy: 'before-hook-creation,hook-succeeded'}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: keys
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade', helm.sh/hook-weight: '-9', helm.sh/hook-delete-policy: 'before-hook-creation,hook-succeeded'}
rules:
- apiGroups: ['']
  resources: [secrets]
  verbs: [get, create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: keys
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade', helm.sh/hook-weight: '-9', helm.sh/hook-delete-policy: 'before-hook-creation,hook-succeeded'}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: keys}
subjects:
- {kind: ServiceAccount, name: keys}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: make-keys
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade', helm.sh/hook-weight: '-5', helm.sh/hook-delete-policy: 'before-hook-creation,hook-succeeded'}
spec:
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: keys
      containers:
      - name: main
        image: example.com/tool:1
        args: [create, secret, generic, shop-keys]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  annotations: {argocd.argoproj.io/hook: PreSync, argocd.argoproj.io/sync-wave: '1'}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: example.com/tool:1
        envFrom:
        - secretRef: {name: shop-keys}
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
      - name: main
        image: example.com/app:1
        envFrom:
        - secretRef: {name: shop-keys}
