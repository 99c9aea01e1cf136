apiVersion: v1
kind: Secret
metadata: {name: encoded}
data: {key: c2Vjb25k, level: aW5mbw==}
---
apiVersion: v1
kind: Secret
metadata: {name: plain}
stringData: {key: second, level: info}
