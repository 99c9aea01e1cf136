/*
 * The remedy for a Job that runs before what it needs.
 */
#ifndef HOOK2WAVE_PASSES_EARLY_JOB_H
#define HOOK2WAVE_PASSES_EARLY_JOB_H

#include "plan/plan.h"

/* For a fault of the Job whose `other` is `need`. `service` leads to that, or is NULL. */
struct remedy early_job_remedy(struct plan *plan, const struct step *job, const struct step *need,
			       const struct step *service);

#endif
