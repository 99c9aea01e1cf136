apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: rounds.demo.example.com
  labels: {}
spec:
  group: demo.example.com
  scope: Namespaced
  names:
    kind: Round
    plural: rounds
    categories: []
    shortNames: []
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
  preserveUnknownFields: false
