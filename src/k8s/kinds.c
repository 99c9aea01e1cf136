#include "k8s/kinds.h"

#include "base/spelling.h"

#include <ctype.h>

#define RBAC "rbac.authorization.k8s.io"

const struct kind KIND_SERVICE_ACCOUNT = { "", "ServiceAccount" };
const struct kind KIND_SECRET = { "", "Secret" };
const struct kind KIND_CONFIG_MAP = { "", "ConfigMap" };
const struct kind KIND_PERSISTENT_VOLUME_CLAIM = { "", "PersistentVolumeClaim" };
const struct kind KIND_NAMESPACE = { "", "Namespace" };
const struct kind KIND_SERVICE = { "", "Service" };
const struct kind KIND_ROLE = { RBAC, "Role" };
const struct kind KIND_CLUSTER_ROLE = { RBAC, "ClusterRole" };
const struct kind KIND_ROLE_BINDING = { RBAC, "RoleBinding" };
const struct kind KIND_CLUSTER_ROLE_BINDING = { RBAC, "ClusterRoleBinding" };
const struct kind KIND_CRD = { "apiextensions.k8s.io", "CustomResourceDefinition" };
const struct kind KIND_JOB = { "batch", "Job" };
const struct kind KIND_DEPLOYMENT = { "apps", "Deployment" };
const struct kind KIND_STATEFUL_SET = { "apps", "StatefulSet" };
const struct kind KIND_STORAGE_CLASS = { "storage.k8s.io", "StorageClass" };
const struct kind KIND_CRON_JOB = { "batch", "CronJob" };
const struct kind KIND_VELERO_SCHEDULE = { "velero.io", "Schedule" };
const struct kind KIND_ARANGO_DEPLOYMENT = { "database.arangodb.com", "ArangoDeployment" };

/* Other groups under k8s.io, such as the Gateway API's, come from CRDs. */
static const char *const built_in_groups[] = {
	RBAC,
	"admissionregistration.k8s.io",
	"apiextensions.k8s.io",
	"apiregistration.k8s.io",
	"certificates.k8s.io",
	"coordination.k8s.io",
	"discovery.k8s.io",
	"events.k8s.io",
	"flowcontrol.apiserver.k8s.io",
	"internal.apiserver.k8s.io",
	"networking.k8s.io",
	"node.k8s.io",
	"resource.k8s.io",
	"scheduling.k8s.io",
	"storage.k8s.io",
	"storagemigration.k8s.io",
	NULL,
};

static const char *const cluster_scoped_kinds[] = {
	"APIService",
	"CSIDriver",
	"CSINode",
	"CertificateSigningRequest",
	"ClusterRole",
	"ClusterRoleBinding",
	"ClusterTrustBundle",
	"CustomResourceDefinition",
	"DeviceClass",
	"DeviceTaintRule",
	"FlowSchema",
	"IPAddress",
	"IngressClass",
	"MutatingAdmissionPolicy",
	"MutatingAdmissionPolicyBinding",
	"MutatingWebhookConfiguration",
	"Namespace",
	"Node",
	"PersistentVolume",
	"PodSecurityPolicy",
	"PriorityClass",
	"PriorityLevelConfiguration",
	"ResourceSlice",
	"RuntimeClass",
	"ServiceCIDR",
	"StorageClass",
	"StorageVersion",
	"StorageVersionMigration",
	"ValidatingAdmissionPolicy",
	"ValidatingAdmissionPolicyBinding",
	"ValidatingWebhookConfiguration",
	"VolumeAttachment",
	"VolumeAttributesClass",
	NULL,
};

/* Bindings are not here, since Argo CD makes one anew if its roleRef changes. */
static const char *const kinds_with_fixed_fields[] = {
	"CSIDriver",  "DaemonSet",    "Deployment", "IngressClass", "PriorityClass",
	"ReplicaSet", "RuntimeClass", "Service",    "StorageClass", "VolumeAttributesClass",
	NULL,
};

bool kind_equal(struct kind a, struct kind b)
{
	return same_text(a.name, b.name) && same_text(a.group, b.group);
}

struct key kind_key(struct kind kind)
{
	return key_and(text_key(str_of(kind.group)), str_of(kind.name));
}

struct key object_key(struct kind kind, const char *name)
{
	return key_and(kind_key(kind), str_of(name));
}

/* A CRD's group must have a dot. */
bool kind_is_built_in(struct kind kind)
{
	return !strchr(kind.group, '.') || spelling_find(str_of(kind.group), built_in_groups) >= 0;
}

bool kind_is_cluster_scoped(struct kind kind)
{
	return spelling_find(str_of(kind.name), cluster_scoped_kinds) >= 0 &&
	       kind_is_built_in(kind);
}

bool kind_is_job(struct kind kind)
{
	/* The core group has no Job, so that is a batch Job without its apiVersion. */
	return kind_equal(kind, KIND_JOB) || kind_equal(kind, (struct kind){ "", "Job" }) ||
	       kind_equal(kind, (struct kind){ "batch.volcano.sh", "Job" });
}

bool kind_is_task(struct kind kind)
{
	return kind_is_job(kind) || kind_equal(kind, (struct kind){ "", "Pod" }) ||
	       kind_equal(kind, (struct kind){ "argoproj.io", "Workflow" });
}

bool kind_is_passive(struct kind kind)
{
	return same_text(kind.group, RBAC) || kind_equal(kind, KIND_SERVICE_ACCOUNT) ||
	       kind_equal(kind, KIND_SECRET) || kind_equal(kind, KIND_CONFIG_MAP);
}

bool kind_is_webhook_configuration(struct kind kind)
{
	return same_text(kind.group, "admissionregistration.k8s.io") &&
	       str_ends(str_of(kind.name), "WebhookConfiguration");
}

bool kind_has_fixed_fields(struct kind kind)
{
	return spelling_find(str_of(kind.name), kinds_with_fixed_fields) >= 0 &&
	       kind_is_built_in(kind);
}

bool is_dns_name(const char *name, size_t longest)
{
	size_t len = strlen(name);

	return len && len <= longest &&
	       strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-.") == len &&
	       isalnum((unsigned char)name[0]) && isalnum((unsigned char)name[len - 1]);
}
