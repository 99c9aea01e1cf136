apiVersion: v1
kind: Secret
metadata: {name: encoded}
data: {key: dGhpcmQ=, level: ZGVidWc=}
---
apiVersion: v1
kind: Secret
metadata: {name: plain}
stringData: {key: third, level: debug}
