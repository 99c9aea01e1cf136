apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: looms.weave.demo.example.com, labels: {version: "2"}}
spec:
  group: weave.demo.example.com
  scope: Namespaced
  names: {kind: Loom, plural: looms}
  versions:
    - name: v1
      served: true
      storage: true
      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: convert
  namespace: demo
  annotations: {helm.sh/hook: pre-upgrade, helm.sh/hook-weight: "-1"}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: convert-demo
  annotations: {helm.sh/hook: pre-upgrade, helm.sh/hook-weight: "-1"}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: edit}
subjects: [{kind: ServiceAccount, name: convert, namespace: demo}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: convert
  annotations: {helm.sh/hook: pre-upgrade}
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: convert
      containers: [{name: main, image: "registry.example.com/convert:2"}]
