/*
 * Findings as the `results` of a KRM function.
 */
#ifndef HOOK2WAVE_WORDING_KRM_H
#define HOOK2WAVE_WORDING_KRM_H

#include "plan/plan.h"

/* Adds one JSON object for each finding that asks something of the user. They are in the plan's
 * arena. */
void krm_results(struct plan *plan, text_list *results);

#endif
