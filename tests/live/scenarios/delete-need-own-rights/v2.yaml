apiVersion: v1
kind: ServiceAccount
metadata:
  name: ops
  annotations: {helm.sh/hook: "post-delete"}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: demo-ops
  annotations: {helm.sh/hook: "post-delete"}
rules: [{apiGroups: [''], resources: [nodes], verbs: [get, list]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: demo-ops
  annotations: {helm.sh/hook: "post-delete"}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: demo-ops}
subjects: [{kind: ServiceAccount, name: ops, namespace: demo}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: teardown
  annotations: {helm.sh/hook: "post-delete"}
spec:
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: ops
      containers: [{name: main, image: "example.com/job:1"}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: main, image: "example.com/app:1"}]
