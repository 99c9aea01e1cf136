apiVersion: v1
kind: Secret
metadata: {name: encoded}
data: {key: dGhpcmQ=, level: ZGVidWc=, added: bmV3}
---
apiVersion: v1
kind: Secret
metadata: {name: plain}
stringData: {key: third, level: debug, added: new}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {key: third, level: debug, added: new}
