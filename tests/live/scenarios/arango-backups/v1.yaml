apiVersion: database.arangodb.com/v1
kind: ArangoDeployment
metadata:
  name: graph
  labels: {database: graph}
spec: {mode: Cluster}
