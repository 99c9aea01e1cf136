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

/* A backup or an export. A former hook that an older version has left behind can still be early. */
static bool works_on_the_old_version(const struct step *step)
{
	return is_early(step) && step->resource->is_task && step_is_upgrade_only(step);
}

static bool can_be_pruned_early(const struct step *step)
{
	return step_is_tracked(step) && !step_sets_option(step, "PruneLast=") &&
	       !step_has_sync_option(step, "Prune=false");
}

/* Each mark has a sync that prunes the resource wait until all is healthy, so there are few. */
static bool is_worth_a_mark(const struct step *step, const struct step *workload)
{
	if (step_is(step, KIND_PERSISTENT_VOLUME_CLAIM) || step_is_workload(step))
		return true;
	return workload && is_made_early(step);
}

void prune_order(struct plan *plan)
{
	struct fault fault = { FINDING_PRUNE_ORDER, .is_shared = true,
			       .corrected = "PruneLast=true, so that nothing is pruned early" };
	bool may_prune_early = false, has_early_job = false;

	ALL_STEPS(step, plan) {
		may_prune_early |= is_made_early(step) || works_on_the_old_version(step);
		has_early_job |= is_early(step) && step->resource->is_task;
	}
	if (!may_prune_early || plan->options.config->prune_last == PRUNE_LAST_APPLICATION)
		return;

	const struct step **users = plan_first_users(plan, step_is_workload);
	bool marks_all = plan->options.config->prune_last == PRUNE_LAST_RESOURCES;

	ALL_STEPS(step, plan) {
		bool is_at_risk = has_early_job || is_made_early(step) ||
				  step_is(step, KIND_PERSISTENT_VOLUME_CLAIM);

		fault.step = step;
		if (is_at_risk && (marks_all || is_worth_a_mark(step, users[step->index])) &&
		    can_be_pruned_early(step))
			PLAN_EDIT(plan, fault, SYNC_OPTION("PruneLast=true"));
	}
}
