apiVersion: batch/v1
kind: Job
metadata:
  name: mint
  annotations: {helm.sh/hook: pre-install}
spec:
  template:
    spec:
      containers:
      - name: main
        image: app:1
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop: [ALL]
      restartPolicy: Never
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: warm
  annotations: {helm.sh/hook: post-upgrade}
  namespace: demo-ops
spec:
  template:
    spec:
      containers:
      - name: main
        image: app:1
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop: [ALL]
      restartPolicy: Never
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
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
        image: app:1
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop: [ALL]
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
