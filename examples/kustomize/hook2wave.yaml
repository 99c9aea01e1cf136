apiVersion: hook2wave/v1
kind: Hook2wave
metadata:
  name: hook2wave
  annotations:
    config.kubernetes.io/function: |
      exec: {path: hook2wave}
release: shop
namespace: shop
# The config.
spec:
  rules:
    - match: {kind: Deployment}
      labels: {team: storefront}
