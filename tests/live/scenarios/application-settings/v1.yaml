apiVersion: v1
kind: Secret
metadata: {name: encoded}
data: {key: Zmlyc3Q=, level: aW5mbw==}
---
apiVersion: v1
kind: Secret
metadata: {name: plain}
stringData: {key: first, level: info}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {key: first, level: info}
