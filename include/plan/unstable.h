/*
 * What to say and to ignore where each render of a chart gives another value.
 *
 * Texts are in the plan's arena.
 */
#ifndef HOOK2WAVE_PLAN_UNSTABLE_H
#define HOOK2WAVE_PLAN_UNSTABLE_H

#include "plan/correct.h"

/* The paths of a Secret's keys that look generated, and that hold nothing else. May be "". */
const char *unstable_keys(struct plan *plan, const struct step *secret);

/* A certificate and the caBundle that trusts it must stay a pair, so this ignores both. */
struct remedy unstable_remedy(struct plan *plan, const struct step *step, const char *paths);

/* Its text is NULL if the Application ignores all that differs. */
struct fault unstable_fault(struct plan *plan, enum finding_id id,
			    const struct difference *difference);

#endif
