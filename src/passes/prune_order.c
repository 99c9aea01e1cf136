/*
 * Argo CD swaps the waves of all that it prunes, end for end. With a former hook in wave -1000,
 * a claim or a database that goes in the same sync is pruned there, before anything else happens.
 */
#include "passes/passes.h"

static bool is_early(const struct step *step)
{
	return step_is_applied(step) && step->place.at.phase == PHASE_SYNC &&
	       step->place.at.wave < 0;
}

static bool is_made_early(const struct step *step)
{
	return is_early(step) && step_is_tracked(step) && step->place.writes_wave;
}

void prune_last(struct plan *plan)
{
	bool has_early_resource = false, has_early_task = false;

	VEC_EACH(step, &plan->steps) {
		has_early_resource |= is_made_early(*step);
		has_early_task |= is_early(*step) && (*step)->resource->is_task;
	}
	if (!has_early_resource || plan->options.config->app_prunes_last)
		return;
	VEC_EACH(each, &plan->steps) {
		struct step *step = *each;
		struct fault fault = { FINDING_PRUNE_ORDER, step, .is_shared = true,
				       .corrected =
					       "PruneLast=true, so that nothing is pruned early" };

		if (step_is_tracked(step) &&
		    (has_early_task || is_made_early(step) ||
		     step_is(step, KIND_PERSISTENT_VOLUME_CLAIM)) &&
		    !step_sets_option(step, "PruneLast=") &&
		    !step_has_option(step, ARGO_SYNC_OPTIONS, "Prune=false"))
			PLAN_EDIT(plan, fault, SYNC_OPTION("PruneLast=true"));
	}
}
