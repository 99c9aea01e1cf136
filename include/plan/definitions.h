/*
 * The CRDs of a release, and the templates of CRDs, by the kind that each defines.
 */
#ifndef HOOK2WAVE_PLAN_DEFINITIONS_H
#define HOOK2WAVE_PLAN_DEFINITIONS_H

#include "plan/plan.h"

/* The caller frees the table. */
struct table definitions_index(const struct plan *plan);

/* The step that defines `kind`, and its details; or NULL. */
const struct step *definitions_step(const struct plan *plan, const struct table *index,
				    struct kind kind);
const struct details *definitions_find(const struct plan *plan, const struct table *index,
				       struct kind kind);

#endif
