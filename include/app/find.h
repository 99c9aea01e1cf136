/*
 * Finds Applications, ApplicationSets, clusters and Argo CD's settings in files and renders.
 */
#ifndef HOOK2WAVE_APP_FIND_H
#define HOOK2WAVE_APP_FIND_H

#include "yaml/split.h"
#include "yaml/value.h"

enum found_kind { FOUND_APP, FOUND_SET, FOUND_ROOT, FOUND_CLUSTER, FOUND_SETTINGS };

/* All is borrowed. */
struct found {
	enum found_kind kind;
	const char *name;  /* or the file's, if it has none */
	const char *error; /* why it could not be read, or NULL */
	struct position at;
	struct str json;     /* what is kept of it, which has no status and no credentials */
	uint64_t identity;   /* of its kind, namespace and name */
	uint64_t digest;     /* of that and its settings */
	bool is_live;	     /* it was read from a cluster */
	bool needs_clusters; /* a set with that generator */
};

struct finder {
	bool (*take)(void *context, const struct found *found, struct failure *failure);
	void *context;
};

/* Whether it is an Application or an ApplicationSet; and whether a text may hold one. */
bool is_application(struct yaml node);
bool may_hold_application(struct str text);

/* These fail only if `take` does, or if `path` itself, which may be "-", cannot be read. */
bool find_in_path(struct finder *finder, const char *path, struct arena *arena,
		  struct failure *failure);
bool find_in_chunk(void *finder, const struct chunk *chunk, struct failure *failure);
bool find_in_resource(const struct finder *finder, const struct value *resource, struct position at,
		      struct arena *arena, struct failure *failure);

#endif
