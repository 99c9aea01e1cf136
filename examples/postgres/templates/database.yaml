# Helm makes this password once, at install.
apiVersion: v1
kind: Secret
metadata:
  name: {{ .Release.Name }}-db
  annotations:
    helm.sh/hook: pre-install
data:
  password: {{ randAlphaNum 24 | b64enc }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}-db
spec:
  selector: {app: {{ .Release.Name }}-db}
  ports:
    - port: 5432
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: {{ .Release.Name }}-backups
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 1Gi}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ .Release.Name }}-db
spec:
  serviceName: {{ .Release.Name }}-db
  selector:
    matchLabels: {app: {{ .Release.Name }}-db}
  template:
    metadata:
      labels: {app: {{ .Release.Name }}-db}
    spec:
      {{- include "shop.pod" . | nindent 6 }}
      containers:
        - name: postgres
          {{- include "shop.container" . | nindent 10 }}
          command:
            - bash
            - -ec
            - |
              if [ ! -e /data/pg ]; then
                initdb /data/pg --auth-local=trust --auth-host=scram-sha-256 --pwfile=<(printenv PGPASSWORD)
                echo "host all all all scram-sha-256" >> /data/pg/pg_hba.conf
              fi
              exec postgres -D /data/pg -c listen_addresses='*'
          readinessProbe:
            tcpSocket: {port: 5432}
            periodSeconds: 2
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: backups, mountPath: /backups}
      volumes:
        - name: backups
          persistentVolumeClaim: {claimName: {{ .Release.Name }}-backups}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 1Gi}
