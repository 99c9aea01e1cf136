apiVersion: v1
kind: ServiceAccount
metadata:
  name: keys
  annotations: {helm.sh/hook: "pre-install"}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: keys
  annotations: {helm.sh/hook: "pre-install"}
rules: [{apiGroups: [''], resources: [secrets], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: keys
  annotations: {helm.sh/hook: "pre-install"}
roleRef: {apiGroup: '', kind: Role, name: keys}
subjects: [{kind: ServiceAccount, name: keys, namespace: demo}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: version}
data: {name: v1}
