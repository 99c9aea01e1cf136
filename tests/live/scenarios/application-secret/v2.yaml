apiVersion: v1
kind: Secret
metadata: {name: encoded}
data: {password: c2Vjb25k}
---
apiVersion: v1
kind: Secret
metadata: {name: plain}
stringData: {password: second}
