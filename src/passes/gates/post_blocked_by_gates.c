/* Waves that only gates add would have a sync wait for an Ingress that may never get an address.
 */
#include "passes/passes.h"

static bool is_ingress(const struct step *step)
{
	return step_is_tracked(step) && step->resource->health == HEALTH_ADDRESS &&
	       !step_is(step, KIND_SERVICE);
}

void post_blocked_by_gates(struct plan *plan)
{
	if (!plan_holds_jobs(plan) || plan_last_wave(plan, step_is_newly_held) < -1 ||
	    !plan_has_only_gates_after_wave_0(plan))
		return;

	long long wave = plan_last_wave(plan, step_is_applied) + 1;
	struct fault fault = { .id = FINDING_POST_BLOCKED };

	fault.corrected = plan_say(
		plan,
		"it moves to wave %lld, the last, so that the sync does not wait for its address",
		wave);
	EACH_STEP(ingress, plan, is_ingress) {
		fault.step = ingress;
		plan_move(plan, fault, SYNC_WAVE(wave));
	}
}
