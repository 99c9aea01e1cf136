/*
 * Where an audit finds its sources: the user's checkouts, and a temporary folder that its workers
 * share. A checkout is never written to. Paths are real, and in the arena that is given.
 */
#ifndef HOOK2WAVE_AUDIT_WORKSPACE_H
#define HOOK2WAVE_AUDIT_WORKSPACE_H

#include "base/arena.h"
#include "base/failure.h"
#include "base/mem.h"

struct checkout {
	const char *url; /* NULL if it serves for all */
	const char *root;
};

/* The caller frees `checkouts.items`, and removes `folder`. */
struct workspace {
	VEC(struct checkout) checkouts;
	const char *folder;
};

/* `argument` is that of --repo. */
bool workspace_add_checkout(struct workspace *workspace, const char *argument, struct arena *arena,
			    struct failure *failure);

/* NULL if none was given. */
const char *workspace_checkout(const struct workspace *workspace, const char *url);

/* Fetches a chart, unless another worker has. `name` is NULL if the URL is the chart's own. */
struct chart_address {
	const char *url, *name, *version;
};

bool workspace_chart(const struct workspace *workspace, struct chart_address address,
		     struct arena *arena, const char **folder, struct failure *failure);

/* Moves to the current folder's place in a copy of `*root`, and changes that. No other worker uses
 * that folder until this one ends. */
bool workspace_enter_copy(const struct workspace *workspace, const char **root, struct arena *arena,
			  struct failure *failure);

#endif
