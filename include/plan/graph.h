/*
 * Who needs what in a release, and why; and walks over that.
 *
 * Steps do not point at each other but at hubs, one for each name that is needed, and hubs
 * point at the steps that answer to the name. So a thousand Jobs that share a ServiceAccount
 * with a thousand bindings make two thousand edges. A namespace that is not known matches
 * every other.
 *
 * Edges come from the resources alone. Whether a step is applied or dropped is read during a
 * walk, so no pass can make the graph stale. A zeroed graph is empty; it borrows the steps.
 */
#ifndef HOOK2WAVE_PLAN_GRAPH_H
#define HOOK2WAVE_PLAN_GRAPH_H

#include "plan/step.h"

enum need_reason {
	NEED_REFERENCE,	 /* a field names it */
	NEED_RIGHTS,	 /* it binds a task's ServiceAccount to a role */
	NEED_NAMESPACE,	 /* this and the next two are only there if everything is ordered */
	NEED_DEFINITION, /* it is the CRD */
	NEED_DEPENDS_ON, /* that annotation names it */
};

struct edge {
	uint32_t to, next;
	enum need_reason reason;
};

/* The first nodes are the steps, by index, and the rest are hubs. */
struct graph {
	const step_list *steps;
	size_t step_count;
	VEC(uint32_t) first_edge;
	VEC(struct edge) edges;
	struct table hubs;
};

/* Builds it, unless it has all of the steps already. */
void graph_update(struct graph *graph, const step_list *steps, bool orders_everything);

/* Whether the release holds or produces a Secret that `user` needs. */
bool graph_has_secret(const struct graph *graph, const struct step *user, const char *name);

void graph_free(struct graph *graph);

/* No step is yielded twice to one class of users, so all their walks together are linear. */
struct walk {
	const struct graph *graph;
	enum need_reason reason; /* of the need that was just yielded */
	uint8_t *seen;		 /* owned; by node, one bit for each class */
	uint8_t class_bit;
	bool reaches_idle; /* also yields hooks that no sync applies */
	VEC(struct edge) stack;
	const struct step *unexpanded;
};

struct walk walk_start(const struct graph *graph);

/* Goes over all that `user` needs, directly or not. `user_class` is below 8. */
#define WALK_NEEDS(need, walk, user, user_class)                                                   \
	for (const struct step *need = walk_first(walk, user, user_class); need;                   \
	     need = walk_next(walk))

/* A need is a step that is applied, or else one that was dropped and is missed. NULL ends. */
const struct step *walk_first(struct walk *walk, const struct step *user, unsigned user_class);
const struct step *walk_next(struct walk *walk);

/* Leaves out the needs of the step that was just yielded. */
void walk_prune(struct walk *walk);

void walk_free(struct walk *walk);

#endif
