/*
 * For each key and namespace, the earliest step that was filed under it.
 * A namespace that is not known matches every other.
 */
#ifndef HOOK2WAVE_PLAN_EARLIEST_H
#define HOOK2WAVE_PLAN_EARLIEST_H

#include "plan/plan.h"

/* Set `plan`, which is borrowed, and zero the rest. */
struct earliest {
	const struct plan *plan;
	struct table steps; /* owned */
};

void earliest_add(struct earliest *index, struct key key, const struct step *step);

/* The earliest step under `key` in the namespace of `asker`, or NULL. */
struct step *earliest_find(const struct earliest *index, struct key key, const struct step *asker);

/* An index of the steps that `wanted` picks, under their own names and those of what they make. */
struct earliest earliest_of_objects(const struct plan *plan, step_filter wanted);

/* In that index, what a link of `asker` names. */
struct step *earliest_target(const struct earliest *objects, const struct link *link,
			     const struct step *asker);

/* Either may be NULL. */
struct step *earlier_step(struct step *a, struct step *b);

void earliest_free(struct earliest *index);

#endif
