# With Helm 4 and its hook2wave plugin: helmfile template > shop.yaml
releases:
  - name: shop
    namespace: shop
    chart: ../chart
    postRenderer: hook2wave
    # Leave this out if Helm itself installs the release.
    postRendererArgs: [--engine=argocd]
