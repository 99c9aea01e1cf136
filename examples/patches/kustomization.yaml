# Argo CD needs kustomize.buildOptions: --enable-helm --load-restrictor LoadRestrictionsNone,
# the second only because this chart lies outside this folder.
helmGlobals: {chartHome: ..}
helmCharts:
  - {name: chart, releaseName: shop, namespace: shop}
components: [hook2wave]
