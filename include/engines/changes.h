/*
 * Turns a step into the change that its resource needs.
 */
#ifndef HOOK2WAVE_ENGINES_CHANGES_H
#define HOOK2WAVE_ENGINES_CHANGES_H

#include "plan/plan.h"
#include "yaml/change.h"

/* Fills in `resource`, the change to the resource's own mapping. Texts go into `arena`. */
void step_changes(const struct plan *plan, const struct step *step, struct change *resource,
		  struct arena *arena);

/* Its sync-options or compare-options as they will be written, or NULL if there are none. */
const char *step_options(const struct step *step, const char *key, struct arena *arena);

/* For engines: removes every annotation of the step that starts with `prefix`. */
void changes_remove_prefixed(const struct step *step, const char *prefix,
			     struct change *annotations);

/* For engines: sets Argo CD's hook, delete policy and wave, as the step's form has them. */
void changes_for_argo(const struct step *step, struct change *annotations, struct arena *arena);

/* Whether Argo CD may claim a resource by this label. */
bool is_tracking_label(const struct plan *plan, const struct step *step, const char *key);

#endif
