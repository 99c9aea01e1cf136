/*
 * What becomes of a hook by default, before any rule or correction. The pipeline picks by engine.
 */
#ifndef HOOK2WAVE_PLAN_CONVERT_H
#define HOOK2WAVE_PLAN_CONVERT_H

#include "plan/plan.h"

void convert_for_operation(struct plan *plan, const struct step *step);
void convert_hook(struct plan *plan, const struct step *step);

/* For an engine that still runs Helm's hooks itself; and to read that output again. */
void convert_beside_helm(struct plan *plan, const struct step *step);
void convert_mirrored_hook(struct plan *plan, const struct step *step);

/* For an engine that has no hooks: before the rules, and after them. */
void convert_to_ordinary(struct plan *plan, const struct step *step);
void convert_kept_hook(struct plan *plan, const struct step *step);

#endif
