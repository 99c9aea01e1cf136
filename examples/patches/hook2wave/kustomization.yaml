# Written by "hook2wave patches". Run that again whenever the chart or its values change.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  # Deployment/shop: PruneLast=true, so that nothing is pruned early
  - target: {group: apps, kind: Deployment, name: shop}
    patch: |
      - {op: test, path: "/metadata/annotations/helm.sh~1hook", value: null}
      - {op: test, path: "/metadata/annotations/argocd.argoproj.io~1sync-options", value: null}
      - {op: add, path: "/metadata/annotations/argocd.argoproj.io~1sync-options", value: "PruneLast=true"}
  # ServiceAccount/shop-migrate: a pre hook's wave is its weight - 1000
  - target: {group: "^$", kind: ServiceAccount, name: shop-migrate}
    patch: |
      - {op: test, path: "/metadata/annotations/helm.sh~1hook", value: "pre-install,pre-upgrade"}
      - {op: test, path: "/metadata/annotations/helm.sh~1hook-weight", value: "-1"}
      - {op: test, path: "/metadata/annotations/helm.sh~1hook-delete-policy", value: "before-hook-creation,hook-succeeded"}
      - {op: test, path: "/metadata/annotations/argocd.argoproj.io~1hook", value: null}
      - {op: test, path: "/metadata/annotations/argocd.argoproj.io~1sync-wave", value: null}
      - {op: remove, path: "/metadata/annotations/helm.sh~1hook"}
      - {op: remove, path: "/metadata/annotations/helm.sh~1hook-weight"}
      - {op: remove, path: "/metadata/annotations/helm.sh~1hook-delete-policy"}
      - {op: add, path: "/metadata/annotations/argocd.argoproj.io~1hook", value: "Sync"}
      - {op: add, path: "/metadata/annotations/argocd.argoproj.io~1hook-delete-policy", value: "BeforeHookCreation,HookSucceeded"}
      - {op: add, path: "/metadata/annotations/argocd.argoproj.io~1sync-wave", value: "-1001"}
  # ConfigMap/shop-backup-target: Prune=false, since a hook is never pruned; a pre hook's wave is its weight - 1000
  - target: {group: "^$", kind: ConfigMap, name: shop-backup-target}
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
  # Job/shop-migrate: a pre hook's wave is its weight - 1000
  - target: {group: batch, kind: Job, name: shop-migrate}
    patch: |
      - {op: test, path: "/metadata/annotations/helm.sh~1hook", value: "pre-install,pre-upgrade"}
      - {op: test, path: "/metadata/annotations/helm.sh~1hook-weight", value: null}
      - {op: test, path: "/metadata/annotations/helm.sh~1hook-delete-policy", value: null}
      - {op: test, path: "/metadata/annotations/argocd.argoproj.io~1hook", value: null}
      - {op: test, path: "/metadata/annotations/argocd.argoproj.io~1sync-wave", value: null}
      - {op: remove, path: "/metadata/annotations/helm.sh~1hook"}
      - {op: add, path: "/metadata/annotations/argocd.argoproj.io~1hook", value: "Sync"}
      - {op: add, path: "/metadata/annotations/argocd.argoproj.io~1hook-delete-policy", value: "BeforeHookCreation"}
      - {op: add, path: "/metadata/annotations/argocd.argoproj.io~1sync-wave", value: "-1000"}
  # Job/shop-warm-cache: its TTL of 0 s could hang the sync, so HookSucceeded replaces it; a post hook's wave is its weight + 1000
  - target: {group: batch, kind: Job, name: shop-warm-cache}
    patch: |
      - {op: test, path: "/metadata/annotations/helm.sh~1hook", value: "post-install,post-upgrade"}
      - {op: test, path: "/metadata/annotations/helm.sh~1hook-weight", value: null}
      - {op: test, path: "/metadata/annotations/helm.sh~1hook-delete-policy", value: null}
      - {op: test, path: "/metadata/annotations/argocd.argoproj.io~1hook", value: null}
      - {op: test, path: "/metadata/annotations/argocd.argoproj.io~1sync-wave", value: null}
      - {op: remove, path: "/metadata/annotations/helm.sh~1hook"}
      - {op: add, path: "/metadata/annotations/argocd.argoproj.io~1hook", value: "Sync"}
      - {op: add, path: "/metadata/annotations/argocd.argoproj.io~1hook-delete-policy", value: "BeforeHookCreation,HookSucceeded"}
      - {op: add, path: "/metadata/annotations/argocd.argoproj.io~1sync-wave", value: "1000"}
      - {op: test, path: "/spec/ttlSecondsAfterFinished", value: 0}
      - {op: remove, path: "/spec/ttlSecondsAfterFinished"}
  # Fails the build if the chart has gained a hook, which would run out of order.
  - target: {annotationSelector: "helm.sh/hook,helm.sh/hook notin (test,test-success,test-failure),!hook2wave/known-hook"}
    patch: |
      - {op: test, path: "/a new hook, so run hook2wave patches again", value: true}
# Unlike a patch, each of these fails the build if its resource is gone.
replacements:
  - source: {group: apps, kind: Deployment, name: shop}
    targets: [{select: {kind: Nothing}}]
  - source: {group: "", kind: ServiceAccount, name: shop-migrate}
    targets: [{select: {kind: Nothing}}]
  - source: {group: "", kind: ConfigMap, name: shop-backup-target}
    targets: [{select: {kind: Nothing}}]
  - source: {group: batch, kind: Job, name: shop-migrate}
    targets: [{select: {kind: Nothing}}]
  - source: {group: batch, kind: Job, name: shop-warm-cache}
    targets: [{select: {kind: Nothing}}]
