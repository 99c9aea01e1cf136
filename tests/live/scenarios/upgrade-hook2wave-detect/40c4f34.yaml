apiVersion: v1
kind: Secret
metadata:
  name: key
  annotations: {"argocd.argoproj.io/sync-wave": "-1001", "argocd.argoproj.io/sync-options": "PruneLast=true"}
stringData: {key: fixed}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: script
  annotations: {"argocd.argoproj.io/sync-wave": "-1001", "argocd.argoproj.io/sync-options": "PruneLast=true"}
data: {run.sh: "true"}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: files
  annotations: {helm.sh/resource-policy: keep, "argocd.argoproj.io/sync-wave": "0", "argocd.argoproj.io/sync-options": "Prune=false"}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: web, "annotations": {"argocd.argoproj.io/sync-wave": "-1000", "argocd.argoproj.io/sync-options": "PruneLast=true"}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: mint
  annotations: {"hook2wave/held-for": "install", "argocd.argoproj.io/hook": "Sync", "argocd.argoproj.io/hook-delete-policy": "BeforeHookCreation", "argocd.argoproj.io/sync-wave": "-1000"}
spec:
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: web
      containers: [{name: c, image: "example.com/app:1", envFrom: [{secretRef: {name: key}}]}]
  completionMode: "Indexed"
  completions: 1
  parallelism: 0
---
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  annotations: {"argocd.argoproj.io/hook": "Sync", "argocd.argoproj.io/hook-delete-policy": "BeforeHookCreation", "argocd.argoproj.io/sync-wave": "-995"}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: c, image: "example.com/app:1", envFrom: [{configMapRef: {name: script}}]}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: seed
  annotations: {"hook2wave/held-for": "install", "argocd.argoproj.io/hook": "Sync", "argocd.argoproj.io/hook-delete-policy": "BeforeHookCreation", "argocd.argoproj.io/sync-wave": "1000"}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: c, image: "example.com/app:1"}]
  completionMode: "Indexed"
  completions: 1
  parallelism: 0
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, "annotations": {"argocd.argoproj.io/sync-options": "PruneLast=true"}}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      volumes: [{name: files, persistentVolumeClaim: {claimName: files}}]
      containers: [{name: c, image: "example.com/app:1", envFrom: [{secretRef: {name: key}}]}]
---
# Added by hook2wave for the operation detect.
apiVersion: v1
kind: ConfigMap
metadata:
  name: "rel-hook2wave-installed"
  annotations:
    hook2wave/role: marker
    argocd.argoproj.io/sync-wave: "1001"
    argocd.argoproj.io/sync-options: Prune=false
    argocd.argoproj.io/compare-options: IgnoreExtraneous
data:
  install: '{"spec":{"completions":0}}'
  upgrade: '{"spec":{"parallelism":1}}'
---
# Added by hook2wave for the operation detect.
apiVersion: v1
kind: ConfigMap
metadata:
  name: "mint-done-cc5c"
  annotations:
    hook2wave/role: done
    argocd.argoproj.io/sync-wave: "-995"
    argocd.argoproj.io/sync-options: "PruneLast=true"
data:
  install: '{"spec":{"completions":0}}'
---
# Added by hook2wave for the operation detect.
apiVersion: batch/v1
kind: Job
metadata:
  name: "mint-gate-cc5c"
  annotations:
    hook2wave/role: gate
    argocd.argoproj.io/sync-wave: "-1000"
    argocd.argoproj.io/hook: Sync
    argocd.argoproj.io/hook-delete-policy: BeforeHookCreation,HookSucceeded
    argocd.argoproj.io/sync-options: ServerSideApply=false 
spec:
  template:
    metadata:
      labels:
        hook2wave/role: gate
        sidecar.istio.io/inject: "false"
        kuma.io/sidecar-injection: disabled
      annotations:
        linkerd.io/inject: disabled
        consul.hashicorp.com/connect-inject: "false"
    spec:
      restartPolicy: Never
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile: {type: RuntimeDefault}
      serviceAccountName: "rel-hook2wave-gate"
      containers:
        - name: gate
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          resources:
            requests: {cpu: 50m, memory: 64Mi}
            limits: {cpu: 500m, memory: 256Mi}
          image: "registry.k8s.io/kubectl:v1.34.1"
          command: [kubectl]
          args: [patch, job, "mint", --type=merge, --patch, "$(PATCH)"]
          env:
            - name: PATCH
              value: '{"spec":{"parallelism":1}}'
            - name: PATCH
              valueFrom:
                configMapKeyRef: {name: "mint-done-cc5c", key: install, optional: true}
            - name: PATCH
              valueFrom:
                configMapKeyRef: {name: "rel-hook2wave-installed", key: install, optional: true}
---
# Added by hook2wave for the operation detect.
apiVersion: batch/v1
kind: Job
metadata:
  name: "seed-gate-cc5c"
  annotations:
    hook2wave/role: gate
    argocd.argoproj.io/sync-wave: "1000"
    argocd.argoproj.io/hook: Sync
    argocd.argoproj.io/hook-delete-policy: BeforeHookCreation,HookSucceeded
    argocd.argoproj.io/sync-options: ServerSideApply=false 
spec:
  template:
    metadata:
      labels:
        hook2wave/role: gate
        sidecar.istio.io/inject: "false"
        kuma.io/sidecar-injection: disabled
      annotations:
        linkerd.io/inject: disabled
        consul.hashicorp.com/connect-inject: "false"
    spec:
      restartPolicy: Never
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile: {type: RuntimeDefault}
      serviceAccountName: "rel-hook2wave-gate"
      containers:
        - name: gate
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          resources:
            requests: {cpu: 50m, memory: 64Mi}
            limits: {cpu: 500m, memory: 256Mi}
          image: "registry.k8s.io/kubectl:v1.34.1"
          command: [kubectl]
          args: [patch, job, "seed", --type=merge, --patch, "$(PATCH)"]
          env:
            - name: PATCH
              value: '{"spec":{"parallelism":1}}'
            - name: PATCH
              valueFrom:
                configMapKeyRef: {name: "rel-hook2wave-installed", key: install, optional: true}
---
# Added by hook2wave for the operation detect.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: "rel-hook2wave-gate"
  annotations:
    hook2wave/role: gate
    argocd.argoproj.io/sync-wave: "-1000"
    argocd.argoproj.io/hook: Sync
    argocd.argoproj.io/hook-delete-policy: BeforeHookCreation,HookSucceeded
---
# Added by hook2wave for the operation detect.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: "rel-hook2wave-gate"
  annotations:
    hook2wave/role: gate
    argocd.argoproj.io/sync-wave: "-1000"
    argocd.argoproj.io/hook: Sync
    argocd.argoproj.io/hook-delete-policy: BeforeHookCreation,HookSucceeded
rules:
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [get, patch]
    resourceNames: ["mint", "seed"]
---
# Added by hook2wave for the operation detect.
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: "rel-hook2wave-gate"
  annotations:
    hook2wave/role: gate
    argocd.argoproj.io/sync-wave: "-1000"
    argocd.argoproj.io/hook: Sync
    argocd.argoproj.io/hook-delete-policy: BeforeHookCreation,HookSucceeded
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: "rel-hook2wave-gate"}
subjects:
  - kind: ServiceAccount
    name: "rel-hook2wave-gate"
