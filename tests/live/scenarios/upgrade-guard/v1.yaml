apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: presses.print.demo.example.com}
spec:
  group: print.demo.example.com
  scope: Namespaced
  names: {kind: Press, plural: presses}
  versions:
    - name: v1
      served: true
      storage: true
      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: press-operator}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: press-operator}
rules: [{apiGroups: [print.demo.example.com], resources: [presses], verbs: [get, list]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: press-operator}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: press-operator}
subjects: [{kind: ServiceAccount, name: press-operator, namespace: demo}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: press-operator}
spec:
  selector: {matchLabels: {app: press-operator}}
  template:
    metadata: {labels: {app: press-operator}}
    spec:
      containers: [{name: main, image: "registry.example.com/press-operator:1"}]
      serviceAccountName: press-operator
---
apiVersion: batch/v1
kind: Job
metadata:
  name: none-busy
  annotations: {helm.sh/hook: "pre-upgrade,pre-rollback", helm.sh/hook-delete-policy: "before-hook-creation, hook-succeeded"}
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: press-operator
      containers: [{name: main, image: "registry.example.com/kubectl:1", command: [sh, -ec, "kubectl get presses -o yaml > /tmp/p; ! grep -q Busy /tmp/p"]}]
