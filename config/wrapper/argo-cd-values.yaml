# What repo-server-patch.yaml adds, as values for the argo-cd chart.
# Helm replaces a list whole. If another values file has one of these lists, merge the two by hand.
repoServer:
  initContainers:
    - name: hook2wave-helm
      image: registry.example.com/hook2wave-cmp:0.2.0
      command: [cp, /usr/local/bin/hook2wave, /hook2wave/helm]
      securityContext:
        runAsNonRoot: true
        readOnlyRootFilesystem: true
        allowPrivilegeEscalation: false
        capabilities:
          drop: [ALL]
        seccompProfile: {type: RuntimeDefault}
      volumeMounts:
        - {name: hook2wave-helm, mountPath: /hook2wave}
  env:
    - name: PATH
      value: /hook2wave:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
    # Warnings go to the container's log.
    - {name: HOOK2WAVE_LOG_FILE, value: /proc/1/fd/2}
  volumeMounts:
    - {name: hook2wave-helm, mountPath: /hook2wave, readOnly: true}
  volumes:
    - {name: hook2wave-helm, emptyDir: {}}
