apiVersion: v1
kind: ConfigMap
metadata: {name: endpoints}
data: {routes: found}
