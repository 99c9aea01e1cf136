#include "k8s/immutable.h"

#include "yaml/measure.h"
#include "yaml/scalar.h"

#define RBAC "rbac.authorization.k8s.io"

static const struct immutable {
	struct kind kind;
	struct {
		const char *path, *usual; /* leaving the field out is the same as its usual value */
	} fields[MOST_IMMUTABLE];
} table[] = {
	{ { "apps", "Deployment" }, { { "spec.selector", NULL } } },
	{ { "apps", "DaemonSet" }, { { "spec.selector", NULL } } },
	{ { "apps", "ReplicaSet" }, { { "spec.selector", NULL } } },
	{ { "apps", "StatefulSet" },
	  { { "spec.selector", NULL },
	    { "spec.serviceName", "" },
	    { "spec.volumeClaimTemplates", NULL },
	    { "spec.podManagementPolicy", "OrderedReady" } } },
	{ { "batch", "Job" },
	  { { "spec.template", NULL },
	    { "spec.selector", NULL },
	    { "spec.completions", "1" },
	    { "spec.completionMode", "NonIndexed" },
	    { "spec.podFailurePolicy", NULL } } },
	{ { "", "Service" }, { { "spec.clusterIP", "" } } },
	{ { "", "Secret" }, { { "type", "Opaque" } } },
	{ { "", "PersistentVolumeClaim" },
	  { { "spec.storageClassName", NULL },
	    { "spec.accessModes", NULL },
	    { "spec.volumeName", "" },
	    { "spec.volumeMode", "Filesystem" },
	    { "spec.selector", NULL } } },
	{ { RBAC, "RoleBinding" }, { { "roleRef.kind", NULL }, { "roleRef.name", NULL } } },
	{ { RBAC, "ClusterRoleBinding" }, { { "roleRef.name", NULL } } },
	{ { "storage.k8s.io", "StorageClass" },
	  { { "provisioner", NULL },
	    { "parameters", NULL },
	    { "reclaimPolicy", "Delete" },
	    { "volumeBindingMode", "Immediate" } } },
	{ { "scheduling.k8s.io", "PriorityClass" },
	  { { "value", NULL }, { "preemptionPolicy", "PreemptLowerPriority" } } },
	{ { "networking.k8s.io", "IngressClass" }, { { "spec.controller", NULL } } },
	{ { "node.k8s.io", "RuntimeClass" }, { { "handler", NULL } } },
	{ { "apiextensions.k8s.io", "CustomResourceDefinition" },
	  { { "spec.scope", NULL }, { "spec.names.kind", NULL } } },
};

static const struct immutable *row_of(struct kind kind)
{
	ARRAY_EACH(row, table)
		if (kind_equal(kind, row->kind))
			return row;
	return NULL;
}

static uint64_t digest_of(struct yaml node, const char *usual)
{
	bool is_empty = yaml_type(node) == TYPE_COLLECTION
				? !yaml_first(node).doc
				: yaml_type(node) == TYPE_NULL ||
					  (usual && str_is(yaml_string(node), usual));

	return is_empty ? 0 : yaml_digest(node, NULL);
}

struct fingerprint fingerprint_of(struct yaml node, struct kind kind)
{
	static const char *const data_keys[] = { "data", "stringData", "binaryData" };
	const struct immutable *row = row_of(kind);
	struct fingerprint print = { .whole = yaml_digest(node, NULL) };

	ARRAY_EACH(key, data_keys)
		print.data = hash_mix(print.data, digest_of(yaml_get(node, *key), NULL));
	for (size_t i = 0; row && i < MOST_IMMUTABLE && row->fields[i].path; i++)
		print.fields[i] =
			digest_of(yaml_dig(node, row->fields[i].path), row->fields[i].usual);
	return print;
}

const char *fingerprint_refused_field(const struct fingerprint *old, const struct fingerprint *new,
				      struct kind kind)
{
	for (size_t i = 0; i < MOST_IMMUTABLE; i++)
		if (old->fields[i] != new->fields[i])
			return row_of(kind)->fields[i].path;
	return NULL;
}
