/*
 * Where one resource goes before any correction: by its events, and then by the rules.
 */
#ifndef HOOK2WAVE_PLAN_PLACE_H
#define HOOK2WAVE_PLAN_PLACE_H

#include "plan/plan.h"

/* Puts a hook in the Sync phase, in its group of waves. */
void place_in_group(const struct plan *plan, const struct step *step, enum output_mode mode);

/* Applies `hooks`, `run`, `wave`, and those of the rules' annotations that bear on the order. */
void place_by_rules(struct plan *plan, const struct step *step);

bool place_runs_on_change(const struct step *step);

/* Names it after its content: the same on every run, and within 63 bytes. */
void place_name_by_digest(struct plan *plan, const struct step *step);

#endif
