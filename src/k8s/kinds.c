#include "k8s/kinds.h"

#include "base/mem.h"

#include <ctype.h>

/* The words of k8s/kinds.def. */
// clang-format off
#define RBAC "rbac.authorization.k8s.io"
#define ADMISSION "admissionregistration.k8s.io"
#define GATEWAY "gateway.networking.k8s.io"
#define OF(group, name) { group, name }
#define SECRET OF("", "Secret")
#define SERVICE OF("", "Service")
#define PVC OF("", "PersistentVolumeClaim")
#define DEPLOYMENT OF("apps", "Deployment")
#define STORAGE_CLASS OF("storage.k8s.io", "StorageClass")

#define OWN_NAME "metadata.name"
#define NEEDS(path, ...) { LINK_NEEDS, path, .kind = __VA_ARGS__ }
#define MAKES(path, ...) { LINK_PRODUCES, path, .kind = __VA_ARGS__ }
#define SERVED_BY(path, ...) { LINK_SERVED_BY, path, .kind = __VA_ARGS__ }
/* Any mapping with a name and a key selects a Secret, whatever its provider calls it. */
#define CREDENTIALS NEEDS("spec.**", SECRET, .has_key = true)

#define CLUSTER_SCOPED .is_cluster_scoped = true
#define NAMESPACED .is_cluster_scoped = false
#define OPERATED_BY(name) .health = HEALTH_OPERATOR, .operator_name = (name)
#define ACCESS .is_passive = true, .gives_access = true
#define DATABASE .is_database = true, .loss = "deleting it can delete its data"
#define BRINGS_CRDS(own_groups) .brings_crds = (own_groups)
#define HEALTH_IF(path, value, then) .health = (then), .health_if = &(const struct field){ path, value }
#define REFERENCES(...) .references = (const struct reference[]){ __VA_ARGS__, { .path = NULL } }
#define IMMUTABLE(...) .immutable = (const struct field[MOST_IMMUTABLE + 1]){ __VA_ARGS__ }
#define SELECTORS(...) .selectors = (const struct field[]){ __VA_ARGS__, { NULL } }
#define UNSTORED(...) .unstored = (const struct unstored_place[]){ __VA_ARGS__, { NULL } }
#define ZERO(path, keys) { path, ZERO_IS_LEFT_OUT, keys }
#define DEFINES(...) .defines = &(const struct definer){ __VA_ARGS__ }
#define SCALES(...) .scales = &(const struct scaler){ __VA_ARGS__ }

#define KIND(group, names, ...) { group, names, __VA_ARGS__ },
#define BUILT_IN(group, names, ...) { group, names, .is_built_in = true, __VA_ARGS__ },
// clang-format on

#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
static const struct kind_row rows[] = {
#include "k8s/kinds.def"
};

const struct kind KIND_SERVICE_ACCOUNT = { "", "ServiceAccount" };
const struct kind KIND_SECRET = SECRET;
const struct kind KIND_CONFIG_MAP = { "", "ConfigMap" };
const struct kind KIND_PERSISTENT_VOLUME_CLAIM = PVC;
const struct kind KIND_NAMESPACE = { "", "Namespace" };
const struct kind KIND_SERVICE = SERVICE;
const struct kind KIND_CLUSTER_ROLE_BINDING = { RBAC, "ClusterRoleBinding" };
const struct kind KIND_APPLICATION = { "argoproj.io", "Application" };
const struct kind KIND_CRD = { "apiextensions.k8s.io", "CustomResourceDefinition" };
const struct kind KIND_JOB = { "batch", "Job" };
const struct kind KIND_POD = { "", "Pod" };
const struct kind KIND_DEPLOYMENT = DEPLOYMENT;
const struct kind KIND_STATEFUL_SET = { "apps", "StatefulSet" };
const struct kind KIND_STORAGE_CLASS = STORAGE_CLASS;
const struct kind KIND_CRON_JOB = { "batch", "CronJob" };
const struct kind KIND_PRIORITY_CLASS = { "scheduling.k8s.io", "PriorityClass" };
const struct kind KIND_MUTATING_WEBHOOKS = { ADMISSION, "MutatingWebhookConfiguration" };
const struct kind KIND_VALIDATING_WEBHOOKS = { ADMISSION, "ValidatingWebhookConfiguration" };

static bool fits(const struct kind_row *row, struct kind kind)
{
	if (row->group[0] == '*')
		return str_ends(str_of(kind.group), row->group + 1);
	if (row->group[0] != kind.group[0] || strcmp(row->group, kind.group) != 0)
		return false;
	return same_text(row->names, "*") || str_is_among(str_of(kind.name), row->names);
}

const struct kind_row *kind_row_of(struct kind kind)
{
	static const struct kind_row custom = { 0 }, built_in = { .is_built_in = true };

	ARRAY_EACH(row, rows)
		if (fits(row, kind))
			return row;
	/* A CRD's group must have a dot. */
	return strchr(kind.group, '.') ? &custom : &built_in;
}

bool kind_list_has_merge_key(struct str key)
{
	return str_is_among(key, "containers initContainers env ports volumes volumeMounts "
				 "hostAliases imagePullSecrets secrets webhooks");
}

bool kind_equal(struct kind a, struct kind b)
{
	return same_text(a.name, b.name) && same_text(a.group, b.group);
}

struct str group_of_api_version(struct str api_version)
{
	size_t slash = str_find(api_version, 0, '/');

	return str_slice(api_version, 0, slash < api_version.len ? slash : 0);
}

struct key kind_key(struct kind kind)
{
	return key_and(text_key(str_of(kind.group)), str_of(kind.name));
}

struct key object_key(struct kind kind, const char *name)
{
	return key_and(kind_key(kind), str_of(name));
}

bool is_dns_name(const char *name, size_t longest)
{
	size_t len = strlen(name);

	if (!len || len > longest || strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-.") != len)
		return false;
	return isalnum((unsigned char)name[0]) && isalnum((unsigned char)name[len - 1]);
}
