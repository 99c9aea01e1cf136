/*
 * Turns a step into the change that its resource needs.
 */
#ifndef HOOK2WAVE_ENGINES_CHANGES_H
#define HOOK2WAVE_ENGINES_CHANGES_H

#include "plan/engine.h"

/* Fills in `resource`, the change to the resource's own mapping. Texts go into `arena`. */
void step_changes(const struct engine *engine, const struct step *step, struct change *resource,
		  struct arena *arena);

#endif
