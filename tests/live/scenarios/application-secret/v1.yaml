apiVersion: v1
kind: Secret
metadata: {name: encoded}
data: {password: Zmlyc3Q=}
---
apiVersion: v1
kind: Secret
metadata: {name: plain}
stringData: {password: first}
