# Written by "hook2wave patches". Run that again whenever the chart or its values change.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  # Secret/login: Prune=false, since it was a hook and may hold data; a pre hook's wave is its weight - 1000
  - target: {group: "^$", kind: Secret, name: login}
    patch: |
      - {op: test, path: "/metadata/annotations/helm.sh~1hook", value: "pre-install,pre-upgrade"}
      - {op: test, path: "/metadata/annotations/helm.sh~1hook-weight", value: null}
      - {op: test, path: "/metadata/annotations/helm.sh~1hook-delete-policy", value: null}
      - {op: test, path: "/metadata/annotations/argocd.argoproj.io~1sync-wave", value: null}
      - {op: test, path: "/metadata/annotations/argocd.argoproj.io~1sync-options", value: null}
      - {op: test, path: "/metadata/annotations/argocd.argoproj.io~1compare-options", value: null}
      - {op: remove, path: "/metadata/annotations/helm.sh~1hook"}
      - {op: add, path: "/metadata/annotations/argocd.argoproj.io~1sync-wave", value: "-1000"}
      - {op: add, path: "/metadata/annotations/argocd.argoproj.io~1sync-options", value: "Prune=false"}
      - {op: add, path: "/metadata/annotations/argocd.argoproj.io~1compare-options", value: "IgnoreExtraneous"}
  # Job/add-admin: a post hook's wave is its weight + 1000
  - target: {group: batch, kind: Job, name: add-admin}
    patch: |
      - {op: test, path: "/metadata/annotations/helm.sh~1hook", value: "post-install"}
      - {op: test, path: "/metadata/annotations/helm.sh~1hook-weight", value: null}
      - {op: test, path: "/metadata/annotations/helm.sh~1hook-delete-policy", value: null}
      - {op: test, path: "/metadata/annotations/argocd.argoproj.io~1hook", value: null}
      - {op: test, path: "/metadata/annotations/argocd.argoproj.io~1sync-wave", value: null}
      - {op: remove, path: "/metadata/annotations/helm.sh~1hook"}
      - {op: add, path: "/metadata/annotations/argocd.argoproj.io~1hook", value: "Sync"}
      - {op: add, path: "/metadata/annotations/argocd.argoproj.io~1hook-delete-policy", value: "BeforeHookCreation"}
      - {op: add, path: "/metadata/annotations/argocd.argoproj.io~1sync-wave", value: "1000"}
# These change nothing. Unlike a patch, each fails the build if its resource is gone.
replacements:
  - source: {group: "", kind: Secret, name: login}
    targets: [{select: {kind: Nothing}}]
  - source: {group: batch, kind: Job, name: add-admin}
    targets: [{select: {kind: Nothing}}]
