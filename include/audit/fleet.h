/*
 * The apps and sets that are known so far, and the order in which they are worked on. Their text
 * waits in a spool, so that memory does not grow with it.
 *
 * A render may bring Argo CD's settings, or a cluster that a set should have had. What was done
 * without them is then done again, from the inputs.
 */
#ifndef HOOK2WAVE_AUDIT_FLEET_H
#define HOOK2WAVE_AUDIT_FLEET_H

#include "app/find.h"
#include "app/installation.h"
#include "release/spool.h"

#define NO_PARENT SIZE_MAX

struct member {
	struct found found; /* its `json` has only a length */
	uint64_t offset;
	size_t parent; /* the member that rendered or generated it */
	unsigned level;
};

/* Of those that wait, the first kind goes first. */
enum urgency { MAY_HOLD_SETTINGS, ANY_MEMBER, NEEDS_CLUSTERS, URGENCY_COUNT };

/* Set `installation.config`, and zero the rest. Free it whatever the result. */
struct fleet {
	struct installation installation;
	VEC(struct member) members;
	size_t parent; /* of what is being added; NO_PARENT for an input */
	size_t input_count, restarts;
	VEC(size_t) waiting[URGENCY_COUNT];
	struct table seen;
	bool has_used_clusters, has_new_clusters, has_new_settings;
	struct arena arena;
	struct spool spool;
};

/* The finder that adds to it, as children of `parent`. */
struct finder fleet_finder(struct fleet *fleet, size_t parent);

/* A file, a folder, "-", a chart or a kustomization. */
bool fleet_add_input(struct fleet *fleet, const char *path, struct failure *failure);

/* Takes the next member that can be worked on. `is_idle` says that no other is at work. */
bool fleet_next(struct fleet *fleet, bool is_idle, size_t *index);

/* Once there is no next: whether to start again. The second does so. */
bool fleet_is_stale(const struct fleet *fleet);
bool fleet_restart(struct fleet *fleet, struct failure *failure);

/* The name of the member that brought it, or NULL. */
const char *fleet_parent_name(const struct fleet *fleet, const struct member *member);

/* `doc` borrows from `text`. Free both whatever the result. */
bool fleet_parse(const struct fleet *fleet, const struct member *member, struct buf *text,
		 struct yaml_doc *doc, struct failure *failure);

void fleet_free(struct fleet *fleet);

#endif
