#include "k8s/drift.h"

#include "k8s/details.h"
#include "yaml/scalar.h"

#include <ctype.h>

#define MONITORING "monitoring.coreos.com"
#define VICTORIA "operator.victoriametrics.com"

static const struct placeholder {
	const struct kind kind;
	const char *path, *pointer;
} ca_bundles[] = {
	{ { "apiextensions.k8s.io", "CustomResourceDefinition" },
	  "spec.conversion.webhook.clientConfig.caBundle",
	  "/spec/conversion/webhook/clientConfig/caBundle" },
	{ { "apiregistration.k8s.io", "APIService" }, "spec.caBundle", "/spec/caBundle" },
};

/* Selectors of whole objects, or lists of them. Those of pods are safe: Argo CD labels no pod
 * template. */
static const struct selector {
	struct kind kind;
	const char *path;
} selectors[] = {
	{ { MONITORING, "ServiceMonitor" }, "spec.selector" },
	{ { MONITORING, "Probe" }, "spec.targets.ingress.selector" },
	{ { MONITORING, "Prometheus" }, "spec.serviceMonitorSelector" },
	{ { MONITORING, "Prometheus" }, "spec.podMonitorSelector" },
	{ { MONITORING, "Prometheus" }, "spec.probeSelector" },
	{ { MONITORING, "Prometheus" }, "spec.ruleSelector" },
	{ { MONITORING, "Alertmanager" }, "spec.alertmanagerConfigSelector" },
	{ { VICTORIA, "VMServiceScrape" }, "spec.selector" },
	{ { VICTORIA, "VMAgent" }, "spec.serviceScrapeSelector" },
	{ { VICTORIA, "VMAlert" }, "spec.ruleSelector" },
	{ { "grafana.integreatly.org", "GrafanaDashboard" }, "spec.instanceSelector" },
	{ { "grafana.integreatly.org", "GrafanaDatasource" }, "spec.instanceSelector" },
	{ { "rbac.authorization.k8s.io", "ClusterRole" }, "aggregationRule.clusterRoleSelectors" },
	{ { "", "PersistentVolumeClaim" }, "spec.selector" },
};

typedef VEC(struct label) label_list;

static int32_t count_at(struct yaml spec, const char *key)
{
	struct yaml count = yaml_get(spec, key);

	if (yaml_type(count) != TYPE_INT || yaml_number(count) < 0 ||
	    yaml_number(count) > INT32_MAX)
		return NO_COUNT;
	return (int32_t)yaml_number(count);
}

static void read_placeholders(struct yaml node, struct kind kind, struct arena *arena,
			      struct drift *drift)
{
	struct buf pointers = { 0 };
	size_t index = 0;

	if (kind_equal(kind, KIND_CLUSTER_ROLE) &&
	    yaml_first(yaml_get(node, "aggregationRule")).doc &&
	    yaml_kind(yaml_get(node, "rules")) == YAML_SEQUENCE) {
		drift->filled_in = "/rules";
		drift->filler = "Kubernetes writes an aggregated role's rules";
	}
	ARRAY_EACH(ca_bundle, ca_bundles)
		if (kind_equal(kind, ca_bundle->kind) &&
		    ca_bundle_is_placeholder(yaml_dig(node, ca_bundle->path)))
			buf_puts(&pointers, ca_bundle->pointer);
	if (kind_is_webhook_configuration(kind)) {
		YAML_EACH_ITEM(webhook, yaml_get(node, "webhooks")) {
			if (ca_bundle_is_placeholder(yaml_dig(webhook, "clientConfig.caBundle")))
				buf_printf(&pointers, "%s/webhooks/%zu/clientConfig/caBundle",
					   pointers.len ? "\n" : "", index);
			index++;
		}
	}
	if (pointers.len) {
		drift->filled_in = arena_take(arena, &pointers);
		drift->filler = "its caBundle is a placeholder that something else fills in";
	}
}

/* Such as "1.2" or "db-1.2.3". */
static bool is_version(struct str key, struct str value)
{
	size_t dot = str_find(value, 1, '.');

	return (words_in_name(key, NAME_OF_VERSION) && value.len) ||
	       (dot < value.len && isdigit((unsigned char)value.ptr[dot - 1]) &&
		isdigit((unsigned char)str_at(value, dot + 1)));
}

static const char *read_versioned_claims(struct yaml spec, struct arena *arena)
{
	static const char *const parts[] = { "labels", "annotations" };
	struct buf pointers = { 0 };
	size_t index = 0;

	YAML_EACH_ITEM(claim, yaml_get(spec, "volumeClaimTemplates")) {
		ARRAY_EACH(part, parts) {
			bool has_version = false;

			YAML_EACH_KEY(key, yaml_get(yaml_get(claim, "metadata"), *part))
				has_version |=
					is_version(yaml_text(key), yaml_text(yaml_next(key)));
			if (has_version)
				buf_printf(&pointers,
					   "%s/spec/volumeClaimTemplates/%zu/metadata/%s",
					   pointers.len ? "\n" : "", index, *part);
		}
		index++;
	}
	return pointers.len ? arena_take(arena, &pointers) : NULL;
}

static void add_selected(label_list *labels, struct yaml selector, struct arena *arena)
{
	YAML_EACH_KEY(key, yaml_get(selector, "matchLabels"))
		VEC_PUSH(labels, (struct label){ arena_text(arena, yaml_text(key)),
						 arena_text(arena, yaml_string(yaml_next(key))) });
	YAML_EACH_ITEM(expression, yaml_get(selector, "matchExpressions"))
		if (str_is(yaml_text(yaml_get(expression, "operator")), "In"))
			VEC_PUSH(labels,
				 (struct label){
					 arena_text(arena, yaml_text(yaml_get(expression, "key"))),
					 arena_text(arena, yaml_string(yaml_first(yaml_get(
								   expression, "values")))) });
}

static void read_selectors(struct yaml node, struct kind kind, struct arena *arena,
			   struct drift *drift)
{
	label_list labels = { 0 };

	ARRAY_EACH(selector, selectors) {
		if (!kind_equal(kind, selector->kind))
			continue;
		add_selected(&labels, yaml_dig(node, selector->path), arena);
		YAML_EACH_ITEM(item, yaml_dig(node, selector->path))
			add_selected(&labels, item, arena);
	}
	drift->selected.items = ARENA_COPY_VEC(arena, &labels);
	drift->selected.len = labels.len;
	free(labels.items);
}

const struct drift *drift_read(struct yaml node, struct kind kind, struct arena *arena)
{
	struct yaml spec = yaml_get(node, "spec");
	bool is_keda = kind_equal(kind, (struct kind){ "keda.sh", "ScaledObject" });
	struct drift drift = { .replicas = count_at(spec, "replicas"),
			       .fewest = NO_COUNT,
			       .most = NO_COUNT };

	if (is_keda ||
	    kind_equal(kind, (struct kind){ "autoscaling", "HorizontalPodAutoscaler" })) {
		drift.fewest = count_at(spec, is_keda ? "minReplicaCount" : "minReplicas");
		drift.most = count_at(spec, is_keda ? "maxReplicaCount" : "maxReplicas");
		drift.most = drift.most == NO_COUNT ? INT32_MAX : drift.most;
	}
	if (kind_equal(kind, KIND_STATEFUL_SET))
		drift.versioned_claims = read_versioned_claims(spec, arena);
	read_placeholders(node, kind, arena, &drift);
	read_selectors(node, kind, arena, &drift);
	if (drift.filled_in || drift.versioned_claims || drift.selected.len ||
	    drift.replicas != NO_COUNT || drift.most != NO_COUNT)
		return arena_copy(arena, &drift, sizeof(drift));
	return NULL;
}
