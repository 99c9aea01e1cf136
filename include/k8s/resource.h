/*
 * The summary of one resource: all that planning needs once its document is gone.
 *
 * A release keeps one for each resource, so it stays small and holds no Secret's
 * data. Everything it points to is static or in the arena that it was read into.
 */
#ifndef HOOK2WAVE_K8S_RESOURCE_H
#define HOOK2WAVE_K8S_RESOURCE_H

#include "k8s/kinds.h"
#include "k8s/tokens.h"
#include "yaml/doc.h"

struct annotation {
	const char *key;
	const char *value; /* as Helm reads it */
	uint32_t line, column;
	bool is_unquoted_number; /* or boolean, or null */
};

struct label {
	const char *key, *value;
};

struct link {
	const struct kind *kind;
	const char *name;
	const char *namespace; /* NULL: the resource's own. "": any, or none */
	enum link_type type;
	bool is_in_variable; /* and in no command, so that it may never be used */
};

static inline bool link_needs(const struct link *link, const struct kind *kind)
{
	return link->type == LINK_NEEDS && kind_equal(*link->kind, *kind);
}

struct pod {
	const char *annotations_path; /* static */
	struct token_set labels;
	const char
		*scheduling; /* on request: YAML lines that put a Linux pod where this Job's goes */
	struct {
		const char *const *items;
		size_t len;
	} pull_secrets;		       /* on request */
	const char *repeated_variable; /* or NULL */
	const char *release, *chart;   /* on request: by the labels of what runs it, or NULL */
	uint64_t image_digest;	       /* on request */
	bool is_probed;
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
	const char *path;		 /* see k8s/field_path.h */
	const char *service, *namespace; /* NULL if it calls a URL */
	struct token_set guarded; /* pairs of group and plural that it is surely asked about */
	bool fails_closed, ignores_failure; /* the second only if the manifest says so */
	bool has_ca_bundle, has_placeholder_ca;
	bool picks_namespaces; /* so `guarded` holds only for that of its Service */
};

/* Only the kinds that need them have these. */
struct details {
	struct kind defined; /* by a CRD, or by a template from which an operator makes one */
	const char *plural;
	bool defines_cluster_scope;
	SLICE(struct label) backup_labels; /* its template's, or else its own */
	bool backup_labels_are_own;
	struct token_set resource_names; /* on request: of a role's rules */
	SLICE(struct webhook) webhooks;
	struct rights rights;
	struct token_set selector; /* Service: tokens of its labels, like a pod's */
	bool reaches_unready_pods; /* Service */
	bool waits_for_consumer;   /* StorageClass */
	uint64_t data_digest;	   /* on request: of a ConfigMap or a Secret */
};

/* Paths are those of k8s/field_path.h. */
struct unstored_field {
	enum unstored how;
	const char *path;	  /* its own */
	const char *holder, *key; /* the same in two parts; for a list's item, the key is NULL */
	bool is_ignorable;	  /* ignoreDifferences can name it alone */
};

typedef SLICE(struct unstored_field) unstored_fields;

/* What a Job's template has where Kubernetes adds its own labels. */
enum job_labels { JOB_LABELS_FINE, JOB_LABELS_EMPTY, JOB_LABELS_NULL, JOB_METADATA_NULL };

/* Pointers are those of k8s/field_path.h, one to a line, or NULL. */
struct drift {
	const char *filled_in, *filler; /* pointers to placeholders, and who writes over them */
	SLICE(struct label) selected;	/* by a selector of objects that Argo CD labels */
	unstored_fields unstored;
	const char *ca_bundles;	       /* pointers to those that are no placeholders */
	struct token_set certificates; /* in those, or in a Secret */
	struct token_set claim_labels; /* the keys in its volumeClaimTemplates */
	int32_t replicas;	       /* NO_COUNT if the manifest leaves it out */
	int32_t fewest, most;	       /* of an autoscaler, or NO_COUNT */
	enum job_labels job_labels;
	bool lacks_role_group; /* a binding's roleRef */
};

enum { NO_COUNT = -1 };

struct resource {
	struct kind kind;
	const char *api_version;
	const struct kind_row *row;
	const char *name;      /* or its generateName, or "" */
	const char *namespace; /* NULL if it names none */
	const char *template;  /* the chart's file, or NULL */
	struct position at;
	SLICE(struct annotation) annotations; /* those that hook2wave reads or corrects */
	SLICE(struct link) links;
	const struct pod *pod;		 /* NULL if it runs none */
	const struct details *details;	 /* never NULL */
	const struct drift *drift;	 /* or NULL */
	const struct evidence *evidence; /* see evidence/evidence.h */
	uint64_t digest; /* of a task's spec without its TTL; or to tell other hooks apart */
	uint32_t node;	 /* its index in the parsed document */
	int32_t ttl;	 /* ttlSecondsAfterFinished, or NO_TTL */
	enum health health : 8;
	bool has_generated_name : 1, is_task : 1, is_oversized : 1;
	bool runs_one_pod : 1;	    /* a Job that nothing else scales or suspends */
	bool is_kept : 1;	    /* by helm.sh/resource-policy */
	bool is_immutable : 1;	    /* a Secret or ConfigMap that says so */
	bool is_sent_by_helm_4 : 1; /* to a post-renderer */
	bool has_data : 1, has_secret_data : 1;
};

enum { NO_TTL = -1 };

/* Client-side apply stores the object in an annotation, and those may take this much. */
enum { APPLY_LIMIT = 262144 };

struct type_meta {
	struct str api_version, kind;
};

/* The link of that type after `previous`, which is NULL at first; or NULL. */
const struct link *resource_next_link(const struct resource *resource, const struct link *previous,
				      enum link_type type);

const struct annotation *resource_annotation(const struct resource *resource, const char *key);

/* NULL if the annotation is absent. */
const char *resource_value(const struct resource *resource, const char *key);

struct position annotation_position(const struct resource *resource,
				    const struct annotation *annotation);

#endif
