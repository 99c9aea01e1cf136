/*
 * For each key and namespace, the earliest step that was filed under it.
 * A namespace that is not known matches every other.
 */
#ifndef HOOK2WAVE_PLAN_EARLIEST_H
#define HOOK2WAVE_PLAN_EARLIEST_H

#include "plan/plan.h"

/* From plan_index(), which owns it. */
struct earliest {
	const step_list *steps;
	struct table *indices;
};

void earliest_add(struct earliest *index, struct key key, const struct step *step);

/* The earliest step under `key` in the namespace of `asker`, or NULL. */
const struct step *earliest_find(const struct earliest *index, struct key key,
				 const struct step *asker);

/* Files a step under its own name, and under those of what it makes. */
void earliest_add_object(struct earliest *objects, const struct step *step);

/* Among those, what a link of `asker` names. */
const struct step *earliest_target(const struct earliest *objects, const struct link *link,
				   const struct step *asker);

#endif
