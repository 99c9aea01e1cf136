/*
 * The summary of one resource: all that planning needs once its document is gone.
 *
 * A release keeps one for each resource, so it stays small and holds no Secret's
 * data. Everything it points to is static or in the arena that it was read into.
 */
#ifndef HOOK2WAVE_K8S_RESOURCE_H
#define HOOK2WAVE_K8S_RESOURCE_H

#include "k8s/commands.h"
#include "k8s/kinds.h"
#include "yaml/doc.h"

struct annotation {
	const char *key;
	const char *value; /* as Helm reads it */
	uint32_t line, column;
	bool is_unquoted_number; /* or boolean */
};

struct label {
	const char *key, *value;
};

enum link_type {
	LINK_NEEDS,	 /* it cannot start without the target */
	LINK_PRODUCES,	 /* a controller makes the target from it */
	LINK_GRANTS,	 /* it gives rights to the target account; "*" is every account */
	LINK_DEPENDS_ON, /* from its depends-on annotation */
	LINK_SERVED_BY,	 /* it is not healthy without the target */
	LINK_CONNECTS,	 /* a task takes the target Service for a host */
};

struct link {
	const struct kind *kind;
	const char *name;
	const char *namespace; /* NULL: the resource's own. "": any, or none */
	enum link_type type;
};

static inline bool link_needs(const struct link *link, const struct kind *kind)
{
	return link->type == LINK_NEEDS && link->kind == kind;
}

struct pod {
	const char *annotations_path; /* static */
	struct commands commands;     /* of all its containers; read for tasks, or on request */
	struct token_set init_tokens, labels, images;
	const char *scheduling, *pull_secrets; /* on request: YAML lines of a task's pod spec */
	bool waits_for_migrations, is_probed;
	bool takes_credentials; /* a task that gets variables from a Secret */
};

/* What Argo CD's health check of a resource waits for, besides pods and what it links to. */
enum health {
	HEALTH_AT_ONCE,
	HEALTH_ADDRESS,	 /* from a load balancer or an ingress controller */
	HEALTH_CONSUMER, /* a claim may not bind before a pod mounts it */
	HEALTH_LAST_RUN, /* a CronJob is Degraded after a failed run */
	HEALTH_OPERATOR,
	HEALTH_NEVER, /* it is suspended or paused */
};

struct script {
	uint64_t name; /* a token */
	struct commands commands;
};

/* The kinds of object that passes ask about a task's rights to. */
enum writable {
	WRITES_SECRETS = 1,
	WRITES_CONFIG_MAPS = 2,
	WRITES_WEBHOOKS = 4,
	WRITES_CRDS = 8,
	WRITES_ANYTHING = 15
};

/* To update or patch. */
struct rights {
	unsigned any_name;	/* of enum writable */
	struct token_set named; /* rights_token() of each object that a rule names */
};

struct webhook {
	const char *service, *namespace;    /* NULL if it calls a URL */
	struct token_set guarded;	    /* pairs of group and plural, if it has no selector */
	bool fails_closed, ignores_failure; /* the second only if the manifest says so */
	bool has_ca_bundle, has_placeholder_ca;
};

/* Only the kinds that need them have these. */
struct details {
	struct kind defined; /* by a CRD, or by a template from which an operator makes one */
	const char *plural;
	bool defines_cluster_scope;
	SLICE(struct label) backup_labels; /* Velero Schedule: its template's, or else its own */
	bool backup_labels_are_own;
	struct token_set mentions; /* on request: names in RBAC rules and scripts */
	SLICE(struct script) scripts;
	SLICE(struct webhook) webhooks;
	struct rights rights;
	struct token_set selector; /* Service: tokens of its labels, like a pod's */
	bool serves_data;	   /* Service: on the port of a database or a broker */
	bool waits_for_consumer;   /* StorageClass */
	uint64_t data_digest;	   /* on request: of a ConfigMap or a Secret */
};

/* Pointers are JSON pointers, one to a line, or NULL. */
struct drift {
	const char *filled_in, *filler; /* pointers to placeholders, and who writes over them */
	const char *versioned_claims;	/* pointers to labels of claim templates */
	SLICE(struct label) selected;	/* by a selector of objects that Argo CD labels */
	int32_t replicas;		/* NO_COUNT if the manifest leaves it out */
	int32_t fewest, most;		/* of an autoscaler, or NO_COUNT */
};

enum { NO_COUNT = -1 };

struct resource {
	struct kind kind;
	const char *name;      /* or its generateName, or "" */
	const char *namespace; /* NULL if it names none */
	const char *template;  /* the chart's file, or NULL */
	struct position at;
	SLICE(struct annotation) annotations; /* those that hook2wave reads or corrects */
	SLICE(struct link) links;
	const struct pod *pod;	       /* NULL if it runs none */
	const struct details *details; /* never NULL */
	const struct drift *drift;     /* or NULL */
	uint64_t digest; /* of a task's spec without its TTL; or to tell other hooks apart */
	uint32_t node;	 /* its index in the parsed document */
	int32_t ttl;	 /* ttlSecondsAfterFinished, or NO_TTL */
	enum health health : 8;
	bool has_generated_name : 1, is_cluster_scoped : 1, is_task : 1, is_oversized : 1;
	bool runs_one_pod : 1; /* a Job that nothing else scales or suspends */
	bool is_kept : 1;      /* by helm.sh/resource-policy */
	bool is_immutable : 1; /* a Secret or ConfigMap that says so */
	bool has_data : 1, has_secret_data : 1;
	bool has_long_value : 1, looks_generated : 1; /* a Secret; see k8s/secrets.h */
};

enum { NO_TTL = -1 };

/* Client-side apply stores the object in an annotation, and those may take this much. */
enum { APPLY_LIMIT = 262144 };

struct type_meta {
	struct str api_version, kind;
};

struct summary_options {
	struct arena *arena;
	bool wants_mentions;	  /* to find what names a Job that is renamed */
	bool wants_scheduling;	  /* to place a gate as its task is */
	bool wants_data_digests;  /* to name a Job after what it mounts */
	struct type_meta implied; /* for a resource that names no kind */
};

/* Summarises `node`, a mapping with a kind. Fails if its metadata is malformed. */
bool resource_read(struct yaml node, const char *template, struct summary_options options,
		   struct resource *resource, struct failure *failure);

const struct annotation *resource_annotation(const struct resource *resource, const char *key);

/* NULL if the annotation is absent. */
const char *resource_value(const struct resource *resource, const char *key);

struct position annotation_position(const struct resource *resource,
				    const struct annotation *annotation);

#endif
