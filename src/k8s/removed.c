#include "k8s/removed.h"

#include "base/mem.h"
#include "base/str.h"

/* From Kubernetes' Deprecated API Migration Guide. NULL is every kind, and the first fit counts. */
static const struct {
	const char *api_version, *kinds, *removed_in;
} rows[] = {
	{ "extensions/v1beta1", "Ingress", "1.22" },
	{ "extensions/v1beta1", NULL, "1.16" },
	{ "apps/v1beta1", NULL, "1.16" },
	{ "apps/v1beta2", NULL, "1.16" },
	{ "apiextensions.k8s.io/v1beta1", NULL, "1.22" },
	{ "apiregistration.k8s.io/v1beta1", NULL, "1.22" },
	{ "rbac.authorization.k8s.io/v1beta1", NULL, "1.22" },
	{ "admissionregistration.k8s.io/v1beta1",
	  "MutatingWebhookConfiguration ValidatingWebhookConfiguration", "1.22" },
	{ "certificates.k8s.io/v1beta1", "CertificateSigningRequest", "1.22" },
	{ "coordination.k8s.io/v1beta1", "Lease", "1.22" },
	{ "networking.k8s.io/v1beta1", "Ingress IngressClass", "1.22" },
	{ "scheduling.k8s.io/v1beta1", "PriorityClass", "1.22" },
	{ "storage.k8s.io/v1beta1", "CSIDriver CSINode StorageClass VolumeAttachment", "1.22" },
	{ "batch/v1beta1", NULL, "1.25" },
	{ "discovery.k8s.io/v1beta1", NULL, "1.25" },
	{ "events.k8s.io/v1beta1", NULL, "1.25" },
	{ "autoscaling/v2beta1", NULL, "1.25" },
	{ "policy/v1beta1", NULL, "1.25" },
	{ "node.k8s.io/v1beta1", NULL, "1.25" },
	{ "autoscaling/v2beta2", NULL, "1.26" },
	{ "flowcontrol.apiserver.k8s.io/v1beta1", NULL, "1.26" },
	{ "storage.k8s.io/v1beta1", "CSIStorageCapacity", "1.27" },
	{ "flowcontrol.apiserver.k8s.io/v1beta2", NULL, "1.29" },
	{ "flowcontrol.apiserver.k8s.io/v1beta3", NULL, "1.32" },
};

const char *api_removed_in(const char *api_version, const char *kind)
{
	if (!strstr(api_version, "beta"))
		return NULL;
	ARRAY_EACH(row, rows)
		if (same_text(row->api_version, api_version) &&
		    (!row->kinds || str_is_among(str_of(kind), row->kinds)))
			return row->removed_in;
	return NULL;
}
