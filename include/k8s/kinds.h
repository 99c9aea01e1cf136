/*
 * What Kubernetes itself knows about groups and kinds. The core group is "".
 */
#ifndef HOOK2WAVE_K8S_KINDS_H
#define HOOK2WAVE_K8S_KINDS_H

#include "base/key.h"

struct kind {
	const char *group, *name;
};

extern const struct kind KIND_SERVICE_ACCOUNT, KIND_SECRET, KIND_CONFIG_MAP,
	KIND_PERSISTENT_VOLUME_CLAIM, KIND_NAMESPACE, KIND_SERVICE, KIND_ROLE, KIND_CLUSTER_ROLE,
	KIND_ROLE_BINDING, KIND_CLUSTER_ROLE_BINDING, KIND_CRD, KIND_JOB, KIND_DEPLOYMENT,
	KIND_STATEFUL_SET, KIND_STORAGE_CLASS, KIND_CRON_JOB, KIND_VELERO_SCHEDULE,
	KIND_ARANGO_DEPLOYMENT;

bool kind_equal(struct kind a, struct kind b);

/* For tables. */
struct key kind_key(struct kind kind);
struct key object_key(struct kind kind, const char *name);

/* Whether the API server serves the group without a CRD. */
bool kind_is_built_in(struct kind kind);

/* False for every custom resource. */
bool kind_is_cluster_scoped(struct kind kind);

/* Whether it runs to completion: a Job, a Pod or an Argo Workflow. */
bool kind_is_task(struct kind kind);
bool kind_is_job(struct kind kind);

/* Accounts, rights and settings, which do nothing until a pod uses them. */
bool kind_is_passive(struct kind kind);

/* Whether it is lower-case letters, digits, dashes and dots, as most names must be. */
bool is_dns_name(const char *name, size_t longest);

enum { LONGEST_RELEASE_NAME = 53, LONGEST_NAMESPACE = 63 };

bool kind_is_webhook_configuration(struct kind kind);

/* Whether it has fields that no update can change, and deleting it loses nothing. */
bool kind_has_fixed_fields(struct kind kind);

#endif
