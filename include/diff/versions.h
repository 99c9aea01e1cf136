/*
 * The two sides of a diff. For src/diff alone.
 */
#ifndef HOOK2WAVE_DIFF_VERSIONS_H
#define HOOK2WAVE_DIFF_VERSIONS_H

#include "diff/diff.h"
#include "k8s/immutable.h"
#include "release/reader.h"

/* It borrows its plan, and owns the rest. */
struct version {
	struct plan *plan;
	struct fingerprint *prints; /* by step */
	struct step_reader reader;
	struct table applied; /* by identity, the last copy */
};

/* The step of that version that is the same object, or NULL. */
static inline const struct step *version_find(const struct version *version,
					      const struct step *step)
{
	return step_at(&version->plan->steps,
		       table_get(&version->applied, step_identity(step, step_name(step))));
}

/* Adds what the sync creates, updates and runs. */
bool diff_add_applied(struct version *old, struct version *new, sync_changes *changes,
		      struct failure *failure);

/* Adds what it prunes, after the others are there. */
void diff_add_pruned(const struct version *old, const struct version *new, sync_changes *changes);

#endif
