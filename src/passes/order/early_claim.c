/* A WaitForFirstConsumer PVC stays Pending without a pod, and so holds up its wave for good. */
#include "passes/passes.h"

/* Never an error, since its StorageClass may bind at once. */
static void join_consumer(struct plan *plan, const struct step *claim, const struct step *consumer)
{
	long long wave = consumer->place.at.wave;
	struct fault fault = { FINDING_EARLY_CLAIM, claim, consumer, .remedy = { BY_WAVE(wave) } };
	bool concerns_hook = claim->place.pulls_dependencies || consumer->place.pulls_dependencies;

	fault.corrected =
		plan_say(plan, "it moves to wave %lld, since it may not bind before %s/%s uses it",
			 wave, STEP_ARG(consumer));
	if (concerns_hook && plan_move(plan, fault, consumer->place.at))
		return;
	fault.rule = claim->place.by ? claim->place.by : consumer->place.by;
	fault.text = plan_say(plan,
			      "it comes before %s/%s, its first consumer, so it may stay Pending "
			      "and hang the sync",
			      STEP_ARG(consumer));
	plan_report(plan, fault);
}

static bool mounts_at_install(const struct step *step)
{
	return step_runs_pods(step) && !step_is_held_for_upgrade(step);
}

void early_claim(struct plan *plan)
{
	struct walk *walk = plan_walk(plan);

	EACH_STEP(consumer, plan, mounts_at_install) {
		WALK_NEEDS(need, walk, consumer, 0) {
			if (step_is_applied(need) && step_is(need, KIND_PERSISTENT_VOLUME_CLAIM) &&
			    step_precedes(need, consumer))
				join_consumer(plan, need, consumer);
			walk_prune(walk);
		}
	}
}
