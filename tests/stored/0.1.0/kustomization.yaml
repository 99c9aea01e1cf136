helmCharts:
  - {name: shop, releaseName: shop, namespace: shop}
components: [hook2wave]
