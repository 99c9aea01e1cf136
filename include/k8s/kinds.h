/*
 * Groups and kinds, and what k8s/kinds.def says of each. The core group is "". All of it is static.
 */
#ifndef HOOK2WAVE_K8S_KINDS_H
#define HOOK2WAVE_K8S_KINDS_H

#include "base/key.h"

struct kind {
	const char *group, *name;
};

extern const struct kind KIND_SERVICE_ACCOUNT, KIND_SECRET, KIND_CONFIG_MAP,
	KIND_PERSISTENT_VOLUME_CLAIM, KIND_NAMESPACE, KIND_SERVICE, KIND_CLUSTER_ROLE_BINDING,
	KIND_APPLICATION, KIND_CRD, KIND_JOB, KIND_POD, KIND_DEPLOYMENT, KIND_STATEFUL_SET,
	KIND_STORAGE_CLASS, KIND_CRON_JOB, KIND_PRIORITY_CLASS, KIND_MUTATING_WEBHOOKS,
	KIND_VALIDATING_WEBHOOKS;

/* Only OpenShift serves it. */
#define OPENSHIFT_GROUP "security.openshift.io"

enum link_type {
	LINK_NEEDS,	 /* it cannot start without the target */
	LINK_PRODUCES,	 /* a controller makes the target from it */
	LINK_GRANTS,	 /* it gives rights to the target account; "*" is every account */
	LINK_DEPENDS_ON, /* from its depends-on annotation */
	LINK_SERVED_BY,	 /* it is not healthy without the target */
	LINK_CONNECTS,	 /* it appears to take the target Service for a host */
};

/*
 * `path` leads to a name, or to a mapping with a name and perhaps a kind and a namespace. In it,
 * "*" is each item of a sequence, "?" each key and "**" any depth.
 */
struct reference {
	enum link_type type;
	const char *path;
	struct kind kind;
	const char
		*names;	  /* patterns, where {} is the name that was found and {own} the holder's */
	bool has_key;	  /* only a mapping that also has a `key` counts */
	bool or_own_name; /* where the path leads to nothing */
};

/* What Argo CD's health check of a resource waits for, besides pods and what it links to. */
enum health {
	HEALTH_AT_ONCE,
	HEALTH_ADDRESS,	 /* from a load balancer or an ingress controller */
	HEALTH_CONSUMER, /* a PVC may not bind before a pod mounts it */
	HEALTH_LAST_RUN, /* a CronJob is Degraded after a failed run */
	HEALTH_OPERATOR,
	HEALTH_NEVER, /* it is suspended or paused */
};

/* Whether it runs to completion, and where its pod is. */
enum runs { RUNS_NEVER, RUNS_TEMPLATE, RUNS_ITSELF };

/* What k8s/details.c reads of it. */
enum content {
	CONTENT_OTHER,
	CONTENT_DATA,
	CONTENT_RULES,
	CONTENT_SUBJECTS,
	CONTENT_BACKENDS,
	CONTENT_WEBHOOKS,
	CONTENT_BINDING_MODE,
};

/* What the backups that its operator makes inherit from it. */
enum backups { BACKUPS_NONE, BACKUPS_TAKE_TEMPLATE_LABELS, BACKUPS_TAKE_ANNOTATIONS };

struct field {
	const char *path, *value;
};

/* How the API server stores something other than what it was given. */
enum unstored {
	ZERO_IS_LEFT_OUT, /* false, 0, "" or an empty collection */
	ZERO_IN_SCHEMA,	  /* the same, at any depth of a CRD's schema */
	NULL_IS_EMPTY,	  /* a null in a mapping of strings becomes "" */
	NULL_IS_LEFT_OUT,
	NAMELESS_ITEM, /* of a list that is merged by name */
};

/* `path` leads to a mapping or a list, with dots between its keys and "*" for each item. */
struct unstored_place {
	const char *path;
	enum unstored how;
	const char *keys; /* for ZERO_IS_LEFT_OUT, with spaces between them */
};

/* An object that defines another kind, whose group is at a path or else fixed. */
struct definer {
	const char *name_path, *group_path, *group;
};

/* The keys of an autoscaler's spec. */
struct scaler {
	const char *fewest, *most;
};

enum { MOST_IMMUTABLE = 5 };

/* Each list ends with a NULL path. */
struct kind_row {
	const char *group, *names;
	const char *plural;	   /* if English grammar does not give it */
	const char *operator_name; /* words in the name of the workload that reconciles it */
	const struct reference *references;
	const struct field *health_if; /* `health` holds only if that field has that value */
	const struct field *immutable; /* each with the value that leaving it out stands for */
	const struct field *selectors; /* of whole objects, which Argo CD may label; not of pods */
	const struct unstored_place *unstored;
	const struct definer *defines;
	const struct scaler *scales;
	const char *ca_bundle;	 /* its path */
	const char *size;	 /* the path of a quantity that cannot shrink */
	const char *loss;	 /* what deleting it loses */
	const char *backup_kind; /* of the backups that its operator makes in the cluster */
	const char *brings_crds; /* it installs a package; these groups are there without it */
	enum health health : 8;
	enum runs runs : 8;
	enum content content : 8;
	enum backups backups : 8;
	bool is_built_in; /* the API server serves it without a CRD */
	bool is_cluster_scoped;
	bool is_healthy_unserved; /* its status says nothing of what it is served by */
	bool is_passive;     /* accounts, rights and settings do nothing until a pod uses them */
	bool is_recreatable; /* it has fields that no update can change, and holds no data */
	bool is_database, holds_certificates;
	bool is_argo_cd_setting;
	bool gives_access; /* to a pod, and so may come ahead of the rest of an upgrade */
	bool acts_on_pods; /* although no field of a pod names it */
};

/* Never NULL: a kind without a row gets an empty one. */
const struct kind_row *kind_row_of(struct kind kind);

/* For a list of a built-in kind, by its key: whether its items are merged one by one. */
bool kind_list_has_merge_key(struct str key);

bool kind_equal(struct kind a, struct kind b);

struct str group_of_api_version(struct str api_version);

/* For tables. */
struct key kind_key(struct kind kind);
struct key object_key(struct kind kind, const char *name);

/* Whether it is lower-case letters, digits, dashes and dots, as most names must be. */
bool is_dns_name(const char *name, size_t longest);

enum { LONGEST_RELEASE_NAME = 53, LONGEST_NAMESPACE = 63, LONGEST_DNS_NAME = 253 };

#endif
