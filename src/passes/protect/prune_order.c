/*
 * Argo CD prunes in the reverse order of the waves. With a former hook in wave -1000, a PVC or a
 * database that goes in the same sync is pruned there, before anything else happens.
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

static bool can_be_pruned_early(const struct step *step)
{
	return step_is_tracked(step) && !step_sets_option(step, "PruneLast=") &&
	       !step_has_sync_option(step, "Prune=false");
}

void prune_order(struct plan *plan)
{
	struct fault fault = { FINDING_PRUNE_ORDER, .is_shared = true,
			       .corrected = "PruneLast=true, so that nothing is pruned early" };
	bool has_early_resource = false, has_early_job = false;

	ALL_STEPS(step, plan) {
		has_early_resource |= is_made_early(step);
		has_early_job |= is_early(step) && step->resource->is_task;
	}
	if (!has_early_resource || plan->options.config->app_prunes_last)
		return;
	ALL_STEPS(step, plan) {
		bool is_at_risk = has_early_job || is_made_early(step) ||
				  step_is(step, KIND_PERSISTENT_VOLUME_CLAIM);

		fault.step = step;
		if (is_at_risk && can_be_pruned_early(step))
			PLAN_EDIT(plan, fault, SYNC_OPTION("PruneLast=true"));
	}
}
