/*
 * Questions about steps, and the one way in which a correction moves one.
 */
#ifndef HOOK2WAVE_PLAN_STEP_H
#define HOOK2WAVE_PLAN_STEP_H

#include "plan/plan.h"

int sync_position_compare(struct sync_position a, struct sync_position b);

/* Whether a sync applies it. */
bool step_is_applied(const struct step *step);

/* Whether it is a Helm hook with an install or upgrade event, and no Argo CD hook. */
bool step_was_helm_hook(const struct step *step);

bool step_is_upgrade_only(const struct step *step);
bool step_is(const struct step *step, struct kind kind);

/* Whether the config hides the finding, and whether it turns off its correction too. */
bool step_hides(const struct step *step, enum finding_id id);
bool step_ignores(const struct step *step, enum finding_id id);

/* The name that it has in the output. */
const char *step_name(const struct step *step);

/* Its namespace, or "" if it has none or that is not known. */
const char *step_namespace(const struct plan *plan, const struct step *step);

/* The same for copies of one object. */
uint64_t step_identity(const struct plan *plan, const struct step *step);

/* By moment, then kind, namespace and name, so that the order of the input plays no part. */
int step_compare(const struct step *a, const struct step *b);

/* The steps that `wanted` picks, in that order. The caller frees `items`. */
step_list steps_in_order(const struct plan *plan, bool (*wanted)(const struct step *));

/* Gives it a wave in the Sync phase, unless it is fixed. Returns whether it did. */
bool step_move(struct step *step, struct sync_position to);

/* Reports an order that cannot work and that no correction may change; an error if by a rule. */
void report_stuck(struct plan *plan, struct finding finding);

#endif
