rules:
  - match: {kind: Job}
    annotations:
      example.com/owner: storefront
  - match: {kind: ConfigMap}
    hooks: strip
