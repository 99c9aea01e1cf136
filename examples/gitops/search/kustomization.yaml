helmCharts:
  - {name: search, releaseName: search, namespace: search}
