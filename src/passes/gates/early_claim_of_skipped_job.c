/* A claim that only an upgrade mounts may stay Pending at install, so no wave must wait for it. */
#include "passes/passes.h"

static bool mounts_at_install(const struct step *step)
{
	return step_starts_pods(step) && !step_is_held_for_upgrade(step);
}

static bool is_claim(const struct step *step)
{
	return step_is_tracked(step) && step->resource->health == HEALTH_CONSUMER;
}

void early_claim_of_skipped_job(struct plan *plan)
{
	const step_list *claims = plan_steps(plan, is_claim);

	if (!claims->len || plan_last_wave(plan, step_is_held_for_upgrade) == NO_WAVE)
		return;

	const struct step **at_install = plan_first_users(plan, mounts_at_install);
	const struct step **skipped = plan_first_users(plan, step_is_held_for_upgrade);
	long long last = plan_unawaited_wave(plan, step_is_applied);

	EACH_IN(claim, claims) {
		struct fault fault = { FINDING_EARLY_CLAIM, claim, .other = skipped[claim->index] };

		if (at_install[claim->index] || !fault.other || claim->place.at.wave >= last)
			continue;
		fault.corrected = plan_say(plan,
					   "it moves to wave %lld, the last, since it may not bind "
					   "before an upgrade runs %s/%s",
					   last, STEP_ARG(fault.other));
		plan_move(plan, fault, SYNC_WAVE(last));
	}
}
