# kubectl -n argocd patch deployment argocd-repo-server --patch-file repo-server-patch.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: argocd-repo-server
spec:
  template:
    spec:
      containers:
        # Naming the server keeps it first, so that `kubectl logs` still shows its log.
        - name: argocd-repo-server
        - name: hook2wave
          image: registry.example.com/hook2wave-cmp:0.2.0
          command: [/var/run/argocd/argocd-cmp-server]
          env:
            # Warnings go to the container's log.
            - {name: HOOK2WAVE_LOG_FILE, value: /proc/1/fd/2}
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
            seccompProfile: {type: RuntimeDefault}
          volumeMounts:
            - {name: var-files, mountPath: /var/run/argocd}
            - {name: plugins, mountPath: /home/argocd/cmp-server/plugins}
            - {name: hook2wave-tmp, mountPath: /tmp}
      volumes:
        - {name: hook2wave-tmp, emptyDir: {}}
