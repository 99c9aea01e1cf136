apiVersion: v1
kind: ServiceAccount
metadata: {name: eso}
---
apiVersion: v1
kind: Secret
metadata: {name: vault-token}
data: {token: eA==}
---
apiVersion: external-secrets.io/v1
kind: SecretStore
metadata: {name: vault}
spec:
  provider:
    vault:
      server: https://vault.example.com
      auth:
        tokenSecretRef: {name: vault-token, key: token}
        kubernetes:
          role: r
          mountPath: k
          serviceAccountRef: {name: eso}
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: db}
spec:
  secretStoreRef: {name: vault}
  dataFrom:
  - extract: {key: db}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  annotations: {helm.sh/hook: 'pre-install,pre-upgrade'}
spec:
  template:
    spec:
      restartPolicy: Never
      volumes:
      - name: s
        secret: {secretName: db}
      containers:
      - {name: c, image: busybox}
