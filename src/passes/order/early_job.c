/* To delay the Job would let new pods start before it has finished, so its need comes forward. */
#include "passes/early_job.h"

#include "plan/lookup.h"

static void take_in(struct plan *plan, struct remedy *remedy, const struct step *step)
{
	struct remedy_part part = { step, .next = remedy->also };

	remedy->also = arena_copy(&plan->arena, &part, sizeof(part));
}

struct remedy early_job_remedy(struct plan *plan, const struct step *job, const struct step *need,
			       const struct step *service)
{
	struct remedy remedy = { BY_WAVE_OF_OTHER(job->place.at.wave),
				 .help = "change or remove the rule if one is named, or else bring "
					 "its dependency forward" };

	if (job->place.at.phase == PHASE_PRE)
		return (struct remedy){ BY_LEAVING_PRE_SYNC(plan_pre_sync_jobs(plan)),
					.help = "run the PreSync Jobs in early waves, to which "
						"hook2wave then moves what they need" };
	if (job->place.at.phase == PHASE_POST || step_is_before(need, SYNC_WAVE(0)))
		return (struct remedy){ BY_WAVE(need->place.at.wave) };
	if (service && service != need)
		take_in(plan, &remedy, service);
	/* A correction has found it that wave, and may find another once the wave is taken. */
	if (step_was_helm_hook(job) && !job->place.by &&
	    job->place.at.wave != plan_own_wave(plan, job))
		take_in(plan, &remedy, job);
	return remedy;
}
