/*
 * What one resource decides alone: its role, the default treatment, and its rules.
 * Engines put their rules together from these.
 */
#ifndef HOOK2WAVE_PLAN_TREAT_H
#define HOOK2WAVE_PLAN_TREAT_H

#include "plan/plan.h"

/* Sets the role, events and weight, and the moment that Argo CD would give it unchanged. */
void treat_classify(struct plan *plan, struct step *step);

/* Puts it back as treat_classify() left it, for good. */
void treat_leave_as_is(struct step *step);

/* Narrows a Helm hook to the plan's operation, and drops what takes no part in it. */
void treat_operation(struct plan *plan, struct step *step);

/* Puts a hook in the Sync phase, in its group of waves, with the given form. */
void treat_convert(struct plan *plan, struct step *step, enum output_mode form);

/* Tasks and helpers stay hooks, and the rest become ordinary. */
enum output_mode treat_default_form(const struct step *step);

/* Applies `hooks`, `run`, `wave`, and annotations that bear on the order. */
void treat_rules(struct plan *plan, struct step *step);

/* Names it after its content: the same on every run, and within 63 bytes. */
void treat_name_by_digest(struct plan *plan, struct step *step);

#endif
