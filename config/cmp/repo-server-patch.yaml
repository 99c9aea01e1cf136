# kubectl -n argocd patch deployment argocd-repo-server --patch-file repo-server-patch.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: argocd-repo-server
spec:
  template:
    spec:
      # Or else the sidecar would come first, and be the one that `kubectl logs` shows.
      $setElementOrder/containers: [{name: argocd-repo-server}, {name: hook2wave}]
      containers:
        - name: hook2wave
          image: registry.example.com/hook2wave-cmp:0.2.0
          command: [/var/run/argocd/argocd-cmp-server]
          env:
            # Warnings go to the container's log.
            - {name: HOOK2WAVE_LOG_FILE, value: /proc/1/fd/2}
          securityContext:
            runAsNonRoot: true
            runAsUser: 999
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
