# The rules that hook2wave applies before yours. Where two rules set the same
# key, the later one wins, so your config only has to say what should differ.
version: 1

# The gates, which tell an install from an upgrade, run this image's kubectl.
gateImage: registry.k8s.io/kubectl:v1.34.1

# Labels by which Argo CD claims a resource. Yours are added to these.
trackingLabels:
  - app.kubernetes.io/instance
  - argocd.argoproj.io/instance

rules:
  # Velero copies a Schedule's labels to its Backups. With a tracking label,
  # Argo CD takes them for leftovers of the app and prunes them.
  - match: {group: velero.io, kind: Schedule}
    protectBackups: true

  # kube-arangodb does the same with an ArangoDeployment's labels and annotations, and to
  # prune an ArangoBackup deletes the backup. This one does nothing under `tracking: annotation`.
  - match: {group: database.arangodb.com, kind: ArangoDeployment}
    protectBackups: true

  # These operators copy a resource's labels to its claims or volumes, and give those no
  # owner. Strimzi leaves out app.kubernetes.io/instance, but no other tracking label.
  - match: {group: kafka.strimzi.io, kind: [Kafka, KafkaNodePool]}
    copiesLabels: true
  - match: {group: "clickhouse*.altinity.com", kind: "ClickHouse*Installation"}
    copiesLabels: true

  # Settings that their operator only reads.
  - match: {group: [monitoring.coreos.com, gateway.networking.k8s.io, "*.istio.io", "traefik.*", cert-manager.io]}
    hasFinalizer: false

  # CockroachDB's pods are not ready until this Job has initialised the cluster,
  # and nothing in their manifests shows it.
  - match:
      kind: Job
      name: "*-init"
      labels: {helm.sh/chart: "cockroachdb-*"}
    awaited: true
  - match:
      kind: Job
      name: "*-init"
      labels: {app.kubernetes.io/name: cockroachdb}
    awaited: true
