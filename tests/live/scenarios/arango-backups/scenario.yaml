about: kube-arangodb copies an ArangoDeployment's labels and annotations to its backups.
modes: [label, client-side, server-side]
proves: generated-backups
helm: false
kinds: [database.arangodb.com/v1/ArangoDeployment, backup.arangodb.com/v1/ArangoBackup]
steps:
  - sync: v1.yaml
    expect: Succeeded
  - back-up: ArangoDeployment/graph
    label: {alone: "* * *"}
  - sync: v1.yaml
    show: [ArangoBackup/monday]
    expect: Succeeded, ArangoBackup/monday is
    label: {alone: "Succeeded, ArangoBackup/monday gone"}
