#include "k8s/health.h"

#include "yaml/scalar.h"

/* The first row that fits counts. With a `field`, it fits only if that has the `value`. */
static const struct built_in_check {
	struct kind kind;
	const char *field, *value;
	enum health health;
} built_in_checks[] = {
	{ { "", "Service" }, "spec.type", "LoadBalancer", HEALTH_ADDRESS },
	{ { "networking.k8s.io", "Ingress" }, .health = HEALTH_ADDRESS },
	{ { "extensions", "Ingress" }, .health = HEALTH_ADDRESS },
	{ { "", "PersistentVolumeClaim" }, "spec.volumeName", "", HEALTH_CONSUMER },
	{ { "batch", "CronJob" }, .health = HEALTH_LAST_RUN },
	{ { "batch", "Job" }, "spec.suspend", "true", HEALTH_NEVER },
	{ { "apps", "Deployment" }, "spec.paused", "true", HEALTH_NEVER },
};

/* Custom kinds whose check waits for a status from their operator. "*" is all of a group. */
static const struct operator_check {
	const char *group, *kinds, *workload;
} operator_checks[] = {
	{ "acid.zalan.do", "postgresql", "postgres-operator" },
	{ "argoproj.io", "Rollout AnalysisRun Experiment", "argo-rollouts" },
	{ "bitnami.com", "SealedSecret", "sealed-secrets" },
	{ "ceph.rook.io", "CephCluster CephObjectStore", "rook-ceph-operator" },
	{ "cert-manager.io", "Certificate Issuer ClusterIssuer", "cert-manager" },
	{ "clickhouse.altinity.com", "ClickHouseInstallation", "clickhouse-operator" },
	{ "elasticsearch.k8s.elastic.co", "Elasticsearch", "elastic-operator" },
	{ "external-secrets.io",
	  "ExternalSecret ClusterExternalSecret PushSecret SecretStore ClusterSecretStore",
	  "external-secrets" },
	{ "flagger.app", "Canary", "flagger" },
	{ "flink.apache.org", "FlinkDeployment", "flink-kubernetes-operator" },
	{ "gateway.networking.k8s.io", "Gateway GatewayClass HTTPRoute GRPCRoute BackendTLSPolicy",
	  NULL },
	{ "grafana.integreatly.org", "Grafana GrafanaDashboard GrafanaDatasource GrafanaFolder",
	  "grafana-operator" },
	{ "helm.toolkit.fluxcd.io", "HelmRelease", "helm-controller" },
	{ "install.istio.io", "IstioOperator", "istio-operator" },
	{ "jaegertracing.io", "Jaeger", "jaeger-operator" },
	{ "k8s.keycloak.org", "Keycloak", "keycloak-operator" },
	{ "k8s.mariadb.com", "MariaDB Backup Database Grant SqlJob User", "mariadb-operator" },
	{ "kafka.strimzi.io", "Kafka KafkaBridge KafkaConnect KafkaConnector KafkaTopic KafkaUser",
	  "strimzi" },
	{ "karpenter.k8s.aws", "EC2NodeClass", "karpenter" },
	{ "karpenter.sh", "NodePool", "karpenter" },
	{ "keda.sh", "ScaledObject ScaledJob", "keda-operator" },
	{ "kiali.io", "Kiali", "kiali-operator" },
	{ "kustomize.toolkit.fluxcd.io", "Kustomization", "kustomize-controller" },
	{ "kyverno.io", "Policy", "kyverno" },
	{ "minio.min.io", "Tenant", "minio-operator" },
	{ "monitoring.coreos.com", "Prometheus", "prometheus-operator" },
	{ "networking.gke.io", "ManagedCertificate", NULL },
	{ "objectbucket.io", "ObjectBucketClaim", "rook-ceph-operator" },
	{ "onepassword.com", "OnePasswordItem", "onepassword" },
	{ "opentelemetry.io", "OpenTelemetryCollector", "opentelemetry-operator" },
	{ "operator.knative.dev", "KnativeEventing KnativeServing", "knative-operator" },
	{ "operator.victoriametrics.com", "*", "victoria-metrics-operator" },
	{ "pkg.crossplane.io", "*", "crossplane" },
	{ "postgresql.cnpg.io", "Cluster", "cloudnative-pg" },
	{ "projectcontour.io", "HTTPProxy ExtensionService", "contour" },
	{ "psmdb.percona.com", "PerconaServerMongoDB", "psmdb-operator" },
	{ "pxc.percona.com", "PerconaXtraDBCluster", "pxc-operator" },
	{ "rabbitmq.com",
	  "RabbitmqCluster Binding Exchange Permission Policy Queue Shovel User Vhost",
	  "rabbitmq-cluster-operator" },
	{ "route.openshift.io", "Route", NULL },
	{ "serving.knative.dev", "Service", NULL },
	{ "snapshot.storage.k8s.io", "VolumeSnapshot VolumeSnapshotContent",
	  "snapshot-controller" },
	{ "source.toolkit.fluxcd.io", "Bucket GitRepository HelmChart HelmRepository OCIRepository",
	  "source-controller" },
	{ "trident.netapp.io", "TridentBackendConfig TridentOrchestrator", "trident-operator" },
	{ "zookeeper.pravega.io", "ZookeeperCluster", "zookeeper-operator" },
};

static const struct operator_check *operator_check_of(struct kind kind)
{
	ARRAY_EACH(check, operator_checks) {
		struct str kinds = str_of(same_text(check->group, kind.group) ? check->kinds : ""),
			   name;

		while (kinds.len && str_split(&kinds, ' ', &name))
			if (str_is(name, "*") || str_is(name, kind.name))
				return check;
	}
	return NULL;
}

enum health health_read(struct yaml node, struct kind kind)
{
	ARRAY_EACH(check, built_in_checks)
		if (kind_equal(kind, check->kind) &&
		    (!check->field ||
		     str_is(yaml_string(yaml_dig(node, check->field)), check->value)))
			return check->health;
	return strchr(kind.group, '.') && operator_check_of(kind) ? HEALTH_OPERATOR
								  : HEALTH_AT_ONCE;
}

const char *health_operator(struct kind kind)
{
	const struct operator_check *check = operator_check_of(kind);

	return check ? check->workload : NULL;
}
