apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: shards.demo.example.com}
spec:
  group: demo.example.com
  scope: Namespaced
  names: {kind: Shard, plural: shards}
  versions:
    - name: v1
      served: true
      storage: true
      deprecated: false
      additionalPrinterColumns:
        - priority: 0
          name: Phase
          type: string
          jsonPath: .status.state
      schema:
        openAPIV3Schema:
          type: object
          nullable: false
          required: []
