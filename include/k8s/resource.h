/*
 * The summary of one resource: all that planning needs once its document is gone.
 *
 * A release keeps one for each resource, so it stays small and holds no Secret's
 * data. Everything it points to is static or in the arena that it was read into.
 */
#ifndef HOOK2WAVE_K8S_RESOURCE_H
#define HOOK2WAVE_K8S_RESOURCE_H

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
};

struct link {
	const struct kind *kind;
	const char *name;
	const char *namespace; /* NULL: the resource's own. "": any, or none */
	enum link_type type;
};

/* Hashes of the words in some text that could be names. See k8s/tokens.h. */
struct token_set {
	const uint64_t *items;
	size_t len;
};

struct pod {
	struct token_set tokens; /* of all its containers; kept for tasks, or on request */
	struct token_set init_tokens;
	bool waits_for_migrations, is_migration;
	bool takes_credentials; /* a task that gets variables from a Secret */
};

/* Only the kinds that need them have these. */
struct details {
	struct kind defined; /* CRD */
	bool defines_cluster_scope;
	struct {
		const struct label *items;
		size_t len;
	} backup_labels; /* Velero Schedule: its template's labels, or else its own */
	bool backup_labels_are_own;
	struct token_set mentions; /* on request: names in RBAC rules and scripts */
};

struct resource {
	struct kind kind;
	const char *name;      /* or its generateName, or "" */
	const char *namespace; /* NULL if it names none */
	const char *template;  /* the chart's file, or NULL */
	struct position at;
	struct {
		const struct annotation *items; /* those that hook2wave reads or corrects */
		size_t len;
	} annotations;
	struct {
		const struct link *items;
		size_t len;
	} links;
	const struct pod *pod;	       /* NULL if it runs none */
	const struct details *details; /* never NULL */
	uint64_t digest; /* of a task's spec without its TTL; or to tell other hooks apart */
	uint32_t node;	 /* its index in the parsed document */
	int32_t ttl;	 /* ttlSecondsAfterFinished, or NO_TTL */
	bool has_generated_name, is_cluster_scoped, is_task, is_oversized, has_secret_data;
};

enum { NO_TTL = -1 };

/* Client-side apply stores the object in an annotation, and those may take this much. */
enum { APPLY_LIMIT = 262144 };

struct summary_options {
	struct arena *arena;
	bool wants_mentions; /* to find what names a Job that is renamed */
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
