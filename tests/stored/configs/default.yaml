# The rules that hook2wave applies before yours. Where two rules set the same
# key, the later one wins, so your config only has to say what should differ.
version: 1

# Labels by which Argo CD claims a resource. Yours are added to these.
trackingLabels:
  - app.kubernetes.io/instance
  - argocd.argoproj.io/instance

rules:
  # Velero copies a Schedule's labels to its Backups. With a tracking label,
  # Argo CD takes them for leftovers of the app and prunes them.
  - match: {group: velero.io, kind: Schedule}
    protectBackups: true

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
