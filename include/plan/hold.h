/*
 * Holding a Job: it has no pod until its gate lets it run, at install or at upgrades only.
 * passes/gates adds those gates.
 */
#ifndef HOOK2WAVE_PLAN_HOLD_H
#define HOOK2WAVE_PLAN_HOLD_H

#include "plan/correct.h"

/* Why no gate can run the Job for only those events, as a static clause; or NULL. */
const char *hold_obstacle(struct plan *plan, const struct step *job, unsigned events);

/* Holds a Job that is for one operation, or reports why it cannot. */
void hold_job(struct plan *plan, const struct step *job);

/* Whether a gate can name it, and its pod can have that name as its host's. */
bool hold_fits_name(const struct step *job);

/*
 * Makes two held runs of a Job for both operations, in one wave. The Job is then the run at
 * install, and the result the run at upgrades. NULL if it cannot. `taken` is from names_taken().
 */
const struct step *hold_as_two_runs(struct plan *plan, struct table *taken, const struct step *job);

#endif
