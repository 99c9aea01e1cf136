apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: tunings.demo.example.com}
spec:
  group: demo.example.com
  scope: Namespaced
  names: {kind: Tuning, plural: tunings}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
