apiVersion: v1
kind: ConfigMap
metadata: {name: bundle}
data:
  crd.yaml: |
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
---
apiVersion: batch/v1
kind: Job
metadata:
  name: load-crds
  annotations: {helm.sh/hook: "post-install,post-upgrade"}
spec:
  template:
    spec:
      restartPolicy: Never
      volumes: [{name: bundle, configMap: {name: bundle}}]
      containers: [{name: main, image: "example.com/job:1", command: [kubectl, apply, -f, /bundle]}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: op}
spec:
  selector: {matchLabels: {app: op}}
  template:
    metadata: {labels: {app: op}}
    spec:
      containers: [{name: main, image: "example.com/app:1"}]
---
apiVersion: demo.example.com/v1
kind: Tuning
metadata: {name: main}
spec: {level: 3}
