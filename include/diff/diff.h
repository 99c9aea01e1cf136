/*
 * What a sync from one rewritten release to another will do.
 */
#ifndef HOOK2WAVE_DIFF_DIFF_H
#define HOOK2WAVE_DIFF_DIFF_H

#include "release/release.h"
#include "wording/format.h"

enum action {
	ACTION_PRUNE,
	ACTION_CREATE,
	ACTION_UPDATE,
	ACTION_RECREATE,
	ACTION_RUN,
	ACTION_LEAVE
};

struct sync_change {
	enum action action;
	const struct step *step; /* of the old release for a prune, and else of the new */
	struct sync_position at;
	const char *danger;	  /* a sentence that lasts as long as the new plan, or NULL */
	struct difference fields; /* of an update; its `named` is in words, or NULL */
	bool is_only_version;	  /* no field changes but a label of its own that holds one */
	/* So that a report needs no step. */
	struct identity identity;
	bool is_of_hook;
	bool is_as_before; /* a hook that has not changed */
	bool is_old;	   /* for `audit --base`: any sync of the old version had that danger too */
};

/* In the order of the sync. The caller frees `items`. */
typedef VEC(struct sync_change) sync_changes;

/* The release's name, if the plan has a marker; or NULL. It is in `arena`. */
const char *diff_release_of_marker(const struct plan *plan, struct arena *arena);

bool diff_releases(struct release *old, struct release *new, sync_changes *changes,
		   struct failure *failure);

#endif
